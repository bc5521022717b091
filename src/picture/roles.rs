//! Which digits are givens, and which the player's: by handwriting, by colour, or by weight.

use super::cells::{Cell, Ink};
use super::vision::quantile;

/// Inks differ if they are this far apart: in any channel out of 255, and in the share of the light that they take.
const COLOUR_GAP: f32 = 38.0;
const SHARE_GAP: f32 = 0.16;

/// In a noisy picture they must also be so many times as far apart as most digits are from their most alike.
const NOISE_GAP: f32 = 4.0;

/// Bold digits are at least so many times as heavy as the others, and so many deviations away from them.
const BOLDER: f32 = 1.15;
const DEVIATIONS: f32 = 4.5;

/// How likely handwriting must be for a digit to be an entry, in the order in which they are tried.
const BY_HAND: [f32; 4] = [0.5, 0.9, 0.1, 0.99];

/// The likely sets of entries among the cells that have `digits`, the likeliest first. A puzzle has at least `fewest` givens.
pub fn likely_entries(cells: &[Cell], digits: &[usize], fewest: usize) -> Vec<Vec<usize>> {
    let mut sets = Vec::new();
    for givens in by_colour(cells, digits, fewest).into_iter().chain([digits.to_vec()]) {
        let narrower =
            [by_hand(cells, &givens, fewest), Vec::from_iter(by_weight(cells, &givens, fewest)), vec![givens]];
        for givens in narrower.concat() {
            let entries: Vec<usize> = digits.iter().copied().filter(|cell| !givens.contains(cell)).collect();
            if !sets.contains(&entries) {
                sets.push(entries);
            }
        }
    }
    sets
}

/// The printed ones. A puzzle that was copied out by hand, or set in a script font, has too few.
fn by_hand(cells: &[Cell], digits: &[usize], fewest: usize) -> Vec<Vec<usize>> {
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
fn colours(cells: &[Cell], digits: &[usize]) -> Vec<Vec<usize>> {
    let apart = |one: usize, other: usize| distance(&cells[one].ink, &cells[other].ink);
    let nearest =
        |&one: &usize| digits.iter().filter(|&&own| own != one).map(|&own| apart(one, own)).fold(9.0, f32::min);
    let gap = (NOISE_GAP * quantile(digits.iter().map(nearest), 0.75)).max(1.0);
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for &cell in digits {
        let near = groups.extract_if(.., |group| group.iter().any(|&other| apart(cell, other) < gap));
        let joined = near.flatten().chain([cell]).collect();
        groups.push(joined);
    }
    groups
}

/// Each colour that enough digits have, the plainest and strongest first. Givens that are selected or in conflict may have
/// colours of their own, so each is also tried with the rare ones.
fn by_colour(cells: &[Cell], digits: &[usize], fewest: usize) -> Vec<Vec<usize>> {
    if digits.len() <= fewest {
        return Vec::new();
    }
    let (mut common, rare): (Vec<_>, Vec<_>) =
        colours(cells, digits).into_iter().partition(|group| 4 * group.len() >= 3 * fewest);
    let playfulness = |&cell: &usize| {
        let Cell { ink: Ink { colour, paper, weight }, glance, .. } = &cells[cell];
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

/// The bold ones, if the digits fall clearly into two weights.
fn by_weight(cells: &[Cell], digits: &[usize], fewest: usize) -> Option<Vec<usize>> {
    let mut sorted = digits.to_vec();
    sorted.sort_by(|&one, &other| cells[other].ink.weight.total_cmp(&cells[one].ink.weight));
    let weights: Vec<f32> = sorted.iter().map(|&cell| (cells[cell].ink.weight + 1e-4).ln()).collect();
    let mean = |group: &[f32]| group.iter().sum::<f32>() / group.len() as f32;
    let scatter =
        |group: &[f32]| group.iter().map(|own| own * own).sum::<f32>() - mean(group).powi(2) * group.len() as f32;
    let spread =
        |bold: usize| ((scatter(&weights[..bold]) + scatter(&weights[bold..])).max(0.0) / weights.len() as f32).sqrt();
    let bold = (fewest..weights.len()).min_by(|&one, &other| spread(one).total_cmp(&spread(other)))?;
    let (between, gap) = (mean(&weights[..bold]) - mean(&weights[bold..]), weights[bold - 1] - weights[bold]);
    // A few light digits could be chance, unless they stand far off.
    let needed = if weights.len() - bold < 6 { 1.4 } else { 1.0 };
    let is_clear = between > needed * BOLDER.ln().max(DEVIATIONS * spread(bold)) && gap > needed * between / 4.0;
    is_clear.then(|| sorted[..bold].to_vec())
}
