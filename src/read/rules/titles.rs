//! Words that name a variant, in a title, a `variant` field or prose.

use crate::grid::{Place, Rule};
use crate::read::names::is_one_of;
use crate::read::syntax::characters;

pub const NAMES_VARIANT: &str = "its title or text names a variant whose rules are not given";

/// Words that say nothing about which variant a puzzle is.
const NEUTRAL: &[&str] = &[
    "sudoku",
    "sudokus",
    "puzzle",
    "puzzles",
    "variant",
    "no",
    "and",
    "easy",
    "medium",
    "hard",
    "expert",
    "classic",
    "standard",
    "normal",
    "regular",
    "plain",
    "basic",
    "default",
    "none",
    "vanilla",
    "original",
    "traditional",
    "null",
    "nan",
    "base",
];

/// The words in which the rules of classic Sudoku are told. Rules that have any other may say more.
const CLASSIC_WORDS: &str = "a all an and any appear appears apply applies are as at be blank blanks block blocks bold \
    box boxes but by can cannot cell cells col cols column columns complete contain contains different digit digits do \
    does duplicate duplicates each empty enter every exactly fill filled follow for from given givens grid has have hold \
    holds in include includes inclusive into is it its just may missing more must n nine not number numbers occur occurs \
    of once one only or outlined per place placed region regions repeat repeated repeating repeats repetition row rows \
    rule rules s same set should so solution solve square squares sub subgrid subgrids grids such than that the there \
    these through time to twice unique use used using usual value values with within without x you zero";

/// The rules of classic Sudoku deny nothing but repeats, and speak of those only to deny them.
const DENIALS: &[&str] = &["no", "not", "cannot", "without"];
const REPEATS: &[&str] =
    &["repeat", "repeats", "repeated", "repeating", "repetition", "duplicate", "duplicates", "twice", "same", "than"];

fn words(text: &[u8]) -> impl Iterator<Item = std::ops::Range<usize>> {
    characters::words(text, |character| !character.is_ascii_alphabetic())
}

pub fn names_variant(title: &[u8]) -> bool {
    words(title).any(|span| {
        let (before, after) = (title[..span.start].trim_ascii_end(), &title[span.end..]);
        let mut lower = [0; 16];
        let Some(word) = lower.get_mut(..span.len()) else { return false };
        word.iter_mut().zip(&title[span.clone()]).for_each(|(lower, letter)| *lower = letter | 0x20);
        let is_followed_by =
            |next: &str| characters::trim(after, b" -/").to_ascii_lowercase().starts_with(next.as_bytes());
        match &*word {
            // Neither `9 X 9`, `Chapter X` nor `X-Wing` is Sudoku X.
            b"x" => {
                let is_named = before.to_ascii_lowercase().ends_with(b"sudoku") || is_followed_by("sudoku");
                is_named || title[span.start] == b'X' && title.trim_ascii().len() == 1
            }
            // These also describe the pattern of the givens, and a level.
            b"diagonal" => !characters::contains(&title.to_ascii_lowercase(), "symmetr"),
            b"killer" => {
                !["difficulty:", "level:"].iter().any(|name| before.to_ascii_lowercase().ends_with(name.as_bytes()))
            }
            b"odd" => is_followed_by("even"),
            b"center" | b"centre" => is_followed_by("dot"),
            b"antiking" | b"antiknight" | b"argyle" | b"arrow" | b"arrows" | b"asterisk" | b"consecutive" => true,
            b"diagonals" | b"disjoint" | b"fortress" | b"hyper" | b"hypersudoku" | b"irregular" => true,
            b"jigsaw" | b"knight" | b"knights" | b"king" | b"kropki" | b"lockout" | b"miracle" => true,
            b"nonconsecutive" | b"nonomino" | b"palindrome" | b"renban" | b"sandwich" | b"squiggly" | b"sudokux" => {
                true
            }
            b"thermo" | b"thermometer" | b"thermometers" | b"whisper" | b"whispers" | b"windoku" | b"xsudoku" => true,
            b"xv" | b"girandola" | b"cages" => true,
            // It is a technique too.
            b"skyscraper" => is_followed_by("sudoku"),
            _ => false,
        }
    })
}

/// The whole-grid rules that some text names, if it says nothing else: `Anti-Knight Sudoku 12`, or `classic` for none.
///
/// In a title, `X` may as well be a Roman ten.
pub fn certain_rules(text: &[u8], is_title: bool) -> Option<Vec<Rule>> {
    let is_said = |word: &&[u8]| !is_one_of(word, NEUTRAL);
    let is_size =
        |span: &std::ops::Range<usize>| span.len() == 1 && text[..span.start].last().is_some_and(u8::is_ascii_digit);
    let said: Vec<&[u8]> =
        words(text).filter(|span| !is_size(span)).map(|span| &text[span]).filter(is_said).take(16).collect();
    let whole_grid = |words: &[&[u8]]| match str::from_utf8(&words.concat()).ok()? {
        "x" | "X" | "xsudoku" | "sudokux" => Rule::new("diagonal", &[], Place::Grid).ok().filter(|_| !is_title),
        name => Rule::new(name.trim_end_matches("sudoku"), &[], Place::Grid).ok(),
    };
    let (mut rules, mut rest) = (Vec::new(), &said[..]);
    while !rest.is_empty() {
        let (rule, length) = [2, 1].into_iter().find_map(|length| Some((whole_grid(rest.get(..length)?)?, length)))?;
        rules.push(rule);
        rest = &rest[length..];
    }
    Some(rules)
}

/// Whether rules in prose say no more than those of classic Sudoku.
pub fn is_classic_prose(prose: &str) -> bool {
    prose.to_ascii_lowercase().split(['.', ';', '!']).all(is_classic_sentence)
}

fn is_classic_sentence(sentence: &str) -> bool {
    let is_classic = |word: &str| NEUTRAL.contains(&word) || CLASSIC_WORDS.split(' ').any(|own| own == word);
    let words =
        || sentence.split(|each: char| !each.is_alphabetic() && each != '\u{7f}').filter(|word| !word.is_empty());
    let has_any = |list: &[&str]| words().any(|word| list.contains(&word));
    // The same words can also lift a rule, as in "digits may repeat" or "no boxes", or single out some digits.
    let denies_just_repeats = has_any(DENIALS) == has_any(REPEATS);
    let spaced: Vec<&str> = sentence.split_whitespace().collect();
    let pairs_digits = spaced.windows(3).any(|three| {
        ["and", "or"].contains(&three[1]) && [three[0], three[2]].iter().all(|word| word.parse::<u8>().is_ok())
    });
    words().all(is_classic) && denies_just_repeats && !pairs_digits
}
