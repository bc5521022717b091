//! Which digits are givens, and which the player's: by handwriting, colour, weight or the shade of their cells.

use super::cells::{Ink, SeenCell};
use super::vision::glance::BLANK;
use super::vision::quantile;

/// Inks differ if they are this far apart: in any channel out of 255, and in the share of the light that they take.
const COLOUR_GAP: f32 = 38.0;
const SHARE_GAP: f32 = 0.16;

/// In a noisy picture they must also be so many times as far apart as most digits are from their most alike.
const NOISE_GAP: f32 = 4.0;

/// Bold digits are at least so many times as heavy as the others.
const BOLDER: f32 = 1.14;

/// On a screen, cells of one shade are no further apart than this, out of 255.
const SAME_SHADE: f32 = 2.5;

/// How likely handwriting must be for a digit to be an entry, in the order in which they are tried.
const BY_HAND: [f32; 4] = [0.5, 0.9, 0.1, 0.99];

/// The likely sets of entries among the cells that have `digits`, the likeliest first. A puzzle has at least `fewest` givens.
pub fn likely_entries(cells: &[SeenCell], digits: &[usize], fewest: usize) -> Vec<Vec<usize>> {
    let mut sets = Vec::new();
    for givens in by_colour(cells, digits, fewest).into_iter().chain([digits.to_vec()]) {
        let bold = Vec::from_iter(by_weight(cells, &givens, fewest));
        for givens in [by_hand(cells, &givens, fewest), bold, by_shade(cells, &givens, fewest), vec![givens]].concat() {
            let entries: Vec<usize> = digits.iter().copied().filter(|cell| !givens.contains(cell)).collect();
            if !sets.contains(&entries) {
                sets.push(entries);
            }
        }
    }
    sets
}

/// The few entries whose colour is not that of the others. An app may so mark a given too, as selected or in conflict.
pub fn oddly_coloured(cells: &[SeenCell], entries: &[usize], fewest: usize) -> Vec<usize> {
    let printed: Vec<usize> = entries.iter().copied().filter(|&cell| cells[cell].glance.handwritten < 0.5).collect();
    let groups = groups(&printed, |one, other| distance(&cells[one].ink, &cells[other].ink) < 1.0);
    groups.into_iter().filter(|group| 2 * group.len() <= fewest + 1).flatten().collect()
}

/// The printed ones. A puzzle that was copied out by hand, or set in a script font, has too few.
fn by_hand(cells: &[SeenCell], digits: &[usize], fewest: usize) -> Vec<Vec<usize>> {
    let below = |share: f32| -> Vec<usize> {
        digits.iter().copied().filter(|&cell| cells[cell].glance.handwritten < share).collect()
    };
    // One odd digit among many printed ones is more likely a smudge.
    let is_written_in = below(0.995).len() < digits.len() || below(0.9).len() + 3 <= digits.len();
    if is_written_in && 4 * below(0.1).len() >= 3 * fewest { BY_HAND.map(below).into() } else { Vec::new() }
}

/// How far apart two inks are, where 1 is enough to tell them apart.
///
/// On a screen an ink is the same on any highlight, and on paper it takes the same share of the light in any shadow.
fn distance(one: &Ink, other: &Ink) -> f32 {
    let share = |ink: &Ink, channel: usize| (ink.colour[channel] + 20.0) / (ink.paper[channel] + 20.0);
    let widest = |gap: &dyn Fn(usize) -> f32| (0..3).map(|channel| gap(channel).abs()).fold(0.0, f32::max);
    let on_screen = widest(&|channel| one.colour[channel] - other.colour[channel]) / COLOUR_GAP;
    on_screen.min(widest(&|channel| share(one, channel) - share(other, channel)) / SHARE_GAP)
}

/// Groups of digits, in which each is near in colour to some other.
fn colours(cells: &[SeenCell], digits: &[usize]) -> Vec<Vec<usize>> {
    let apart = |one: usize, other: usize| distance(&cells[one].ink, &cells[other].ink);
    let nearest =
        |&one: &usize| digits.iter().filter(|&&own| own != one).map(|&own| apart(one, own)).fold(9.0, f32::min);
    let gap = (NOISE_GAP * quantile(digits.iter().map(nearest), 0.75)).max(1.0);
    groups(digits, |one, other| apart(one, other) < gap)
}

/// Groups of cells, in which each is near to some other.
fn groups(cells: &[usize], is_near: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for &cell in cells {
        let near = groups.extract_if(.., |group| group.iter().any(|&other| is_near(cell, other)));
        let joined = near.flatten().chain([cell]).collect();
        groups.push(joined);
    }
    groups
}

/// Each colour that enough digits have, the plainest and strongest first. Givens that are selected or in conflict may have
/// colours of their own, so each is also tried with the rare ones.
fn by_colour(cells: &[SeenCell], digits: &[usize], fewest: usize) -> Vec<Vec<usize>> {
    if digits.len() <= fewest {
        return Vec::new();
    }
    let (mut common, rare): (Vec<_>, Vec<_>) =
        colours(cells, digits).into_iter().partition(|group| 4 * group.len() >= 3 * fewest);
    let playfulness = |&cell: &usize| {
        let SeenCell { ink: Ink { colour, paper, weight }, glance, .. } = &cells[cell];
        let vividness = quantile(*colour, 1.0) - quantile(*colour, 0.0);
        let strength = (0..3).map(|channel| (colour[channel] - paper[channel]).abs()).sum::<f32>() / 3.0;
        vividness - strength + 200.0 * glance.handwritten - 1000.0 * weight
    };
    common.sort_by_cached_key(|group| quantile(group.iter().map(playfulness), 0.5) as i32);
    let with_rare = |group: &Vec<usize>| {
        let extras = [Vec::new()].into_iter().chain(rare.iter().take(4).cloned()).chain([rare.concat()]);
        extras.map(|extra| [group.clone(), extra].concat()).collect::<Vec<_>>()
    };
    common.iter().flat_map(with_rare).collect()
}

/// The digits on a shade that no empty cell has, where an app shades its givens. A highlighted entry has such a shade
/// too, so they are also tried without each rare one.
fn by_shade(cells: &[SeenCell], digits: &[usize], fewest: usize) -> Vec<Vec<usize>> {
    let is_alike = |one: usize, other: usize| (cells[one].shade - cells[other].shade).abs() <= SAME_SHADE;
    let empty: Vec<usize> = (0..cells.len()).filter(|&cell| cells[cell].glance.symbol() == BLANK).collect();
    let shaded: Vec<usize> =
        digits.iter().copied().filter(|&cell| !empty.iter().any(|&own| is_alike(cell, own))).collect();
    let mut shades = groups(&shaded, is_alike);
    shades.sort_by_key(Vec::len);
    let is_even = |group: &Vec<usize>| group.iter().all(|&cell| is_alike(cell, group[0]));
    let Some(usual) = shades.pop().filter(|usual| 2 * usual.len() >= fewest && is_even(usual) && empty.len() > 3)
    else {
        return Vec::new();
    };
    let without = |rare: &Vec<usize>| shaded.iter().copied().filter(|cell| !rare.contains(cell)).collect();
    [shaded.clone()].into_iter().chain(shades.iter().take(4).map(without)).chain([usual]).collect()
}

/// The bold ones, if the digits fall clearly into two weights. Each is held against the heaviest of its own symbol.
fn by_weight(cells: &[SeenCell], digits: &[usize], fewest: usize) -> Option<Vec<usize>> {
    let weight = |cell: usize| (cells[cell].ink.weight + 1e-4).ln();
    let twins =
        |cell: usize| digits.iter().filter(move |&&own| cells[own].glance.symbol() == cells[cell].glance.symbol());
    let lightness = |cell: usize| twins(cell).map(|&twin| weight(twin) - weight(cell)).fold(0.0, f32::max);
    let mut sorted: Vec<(f32, usize)> = digits.iter().map(|&cell| (lightness(cell), cell)).collect();
    sorted.sort_by(|one, other| one.0.total_cmp(&other.0));
    let gap = |bold: usize| sorted[bold].0 - sorted[bold - 1].0;
    let (bold, light) =
        sorted.split_at((fewest.max(1)..sorted.len()).max_by(|&one, &other| gap(one).total_cmp(&gap(other)))?);
    // A few light digits could be chance, unless the rest are very even.
    let (noise, margin) = (bold[bold.len() - 1].0, if light.len() < 6 { 4.0 } else { 1.5 });
    if light[0].0 < BOLDER.ln().max(margin * noise) {
        return None;
    }
    // A symbol may have no bold cell at all.
    let usual = |group: &[(f32, usize)]| quantile(group.iter().map(|&(_, cell)| weight(cell)), 0.5);
    let least = 0.35 * usual(bold) + 0.65 * usual(light);
    let has_light_twin = |cell: usize| twins(cell).any(|twin| light.iter().any(|(_, own)| own == twin));
    Some(bold.iter().map(|&(_, cell)| cell).filter(|&cell| weight(cell) > least || has_light_twin(cell)).collect())
}
