//! Each type of SudokuMaker's constraints as our rules.

use super::dots::Dots;
use super::lines;
use super::places::Places;
use crate::grid::rules::error::MOST_RULES;
use crate::grid::{Place, RuleError};
use crate::read::decode::apps::bars::EdgeMark;
use crate::read::decode::apps::draft::{Added, Draft, cells_by_name, each_once, figures};
use crate::read::decode::apps::values::JsonValues;
use crate::read::error::Fault;
use crate::read::syntax::json::Json;

const GIVENS: u32 = 0;
const REGIONS: u32 = 1;
const CUSTOM_CODE: u32 = 1000;
const ROWS_AND_COLUMNS: u32 = 2003;
const FOG: [u32; 2] = [4000, 4001];

/// In each of these tables, the type and then our rule.
const WHOLE_GRID: &[(u32, &str)] =
    &[(10, "diagonal-down"), (11, "diagonal-up"), (12, "anti-king"), (13, "anti-knight")];

/// The types that have a list of `cells`.
const OF_CELLS: &[(u32, &str)] = &[
    (100, "even"),
    (101, "odd"),
    (305, "house"),
    (306, "counting-circles"),
    (600, "row-indexer"),
    (601, "column-indexer"),
];

/// The types that have `lines`, each a rule of its own.
const LINES: &[(u32, &str)] = &[(402, "palindrome"), (403, "between"), (405, "sequence-line"), (407, "lockout")];

/// The types that have `clues` round the grid.
const OUTSIDE: &[(u32, &str)] =
    &[(500, "sum"), (501, "sandwich"), (502, "x-sum"), (503, "skyscraper"), (504, "numbered-room")];

/// The type, the member that holds the drawings, and the doubt that they raise.
const DRAWINGS: &[(u32, &str, &str)] = &[
    (2000, "lines", "it has `Cosmetic lines`, which may stand for a rule and are not read"),
    (2001, "cages", "it has `Cosmetic cages`, which may stand for a rule and are not read"),
    (2002, "symbols", "it has `Cosmetic symbols`, which may stand for a rule and are not read"),
];

pub struct Constraints<'a> {
    draft: Draft<'a>,
    places: Places,
    /// The type of each constraint that is on.
    types: Vec<u32>,
    regions: Vec<Vec<usize>>,
    dots: Dots,
    /// In the first version, an outside clue of 0 stands for none.
    is_first_version: bool,
}

impl<'a> Constraints<'a> {
    pub fn read(draft: Draft<'a>, puzzle: Json<'a>, is_first_version: bool) -> Result<Draft<'a>, Fault<'a>> {
        let all = puzzle.items_of("constraints")?;
        if all.len() > MOST_RULES {
            return Err(puzzle.fault(RuleError::TooMany));
        }
        let typed = all.into_iter().map(|constraint| Ok((constraint.needed("type")?.count()?, constraint)));
        let (off, on): (Vec<(u32, Json<'a>)>, Vec<_>) =
            typed.collect::<Result<Vec<_>, _>>()?.into_iter().partition(|(_, own)| own.flag_or("disabled", false));
        let (places, types) = (Places(draft.size()), on.iter().map(|&(kind, _)| kind).collect());
        let mut own = Self { draft, places, types, regions: Vec::new(), dots: Dots::default(), is_first_version };

        let regions = on.iter().filter(|&&(kind, _)| kind == REGIONS);
        regions.clone().try_for_each(|&(_, constraint)| own.add_regions(constraint))?;
        own.draft.at = regions.map(|(_, constraint)| constraint.raw).next().unwrap_or(puzzle.raw);
        own.draft.replace_boxes(&own.regions)?;
        for &(kind, constraint) in &on {
            own.draft.at = constraint.raw;
            own.add(kind, constraint)
                .map_err(|(at, cause)| (at, format!("in {}: {cause}", title(kind, constraint))))?;
        }
        own.dots.add_bars(&mut own.draft);

        let has_givens = own.draft.givens.iter().any(|&given| given != 0) && !own.types.contains(&GIVENS);
        if let Some((_, constraint)) = off.iter().find(|&&(kind, _)| kind == GIVENS && has_givens) {
            Err(constraint.fault("its `Given digits` are turned off; turn them on, or clear them"))
        } else if puzzle.text_of("type") == "custom" && !own.types.contains(&ROWS_AND_COLUMNS) {
            Err(puzzle
                .fault("it lacks the constraint `Rows & Columns`, so digits may repeat in them, and it is no Sudoku"))
        } else {
            Ok(own.draft)
        }
    }

    /// A cell whose number is negative is in none.
    fn add_regions(&mut self, constraint: Json<'a>) -> Added<'a> {
        let numbers = constraint.items_of("regions")?;
        if numbers.len() > self.draft.givens.len() {
            return Err(constraint.fault(RuleError::MapSize(numbers.len())));
        }
        let placed =
            numbers.into_iter().enumerate().filter(|(_, number)| number.is_set() && !number.raw.starts_with(b"-"));
        let placed: Vec<(usize, u32)> =
            placed.map(|(cell, number)| Ok((cell, number.count()?))).collect::<Result<_, _>>()?;
        self.regions.extend(cells_by_name(placed));
        Ok(())
    }

    fn add(&mut self, kind: u32, constraint: Json<'a>) -> Added<'a> {
        let (draft, places) = (&mut self.draft, self.places);
        let ours = |table: &[(u32, &'static str)]| table.iter().find(|own| own.0 == kind).map(|own| own.1);
        let cells_of = |owner: Json<'a>| places.cells_of(owner, "cells").map(|cells| each_once(&cells));
        let lines = || lines_of(places, constraint, "lines");
        if let Some(rule) = ours(WHOLE_GRID) {
            return draft.add_whole_grid(rule);
        } else if let Some(rule) = ours(OF_CELLS) {
            return draft.add(rule, &[], &cells_of(constraint)?);
        } else if let Some(rule) = ours(LINES) {
            return lines()?.iter().try_for_each(|line| draft.add_line(rule, &[], line));
        } else if let Some(rule) = ours(OUTSIDE) {
            return constraint.items_of("clues")?.into_iter().try_for_each(|clue| self.add_outside(rule, clue));
        } else if let Some(&(_, member, doubt)) = DRAWINGS.iter().find(|own| own.0 == kind) {
            constraint.set_member(member).inspect(|_| draft.doubt(doubt));
            return Ok(());
        }
        match kind {
            GIVENS | REGIONS | ROWS_AND_COLUMNS => Ok(()),
            _ if FOG.contains(&kind) => Ok(()),
            14 if self.regions.len() == draft.size() && self.regions.iter().all(|own| own.len() == draft.size()) => {
                draft.add_whole_grid("disjoint")
            }
            14 => Err(constraint.fault("disjoint groups need regions that part the grid evenly")),
            15 => {
                self.dots.bar_consecutive();
                Ok(())
            }
            16 => self.add_global_groups(constraint),
            102 | 103 => self.add_extremes(kind, &cells_of(constraint)?),
            200 => self.dots.add(draft, EdgeMark::Difference, constraint),
            201 => self.dots.add(draft, EdgeMark::Ratio, constraint),
            202 => self.dots.add(draft, EdgeMark::Sum, constraint),
            300 => {
                let rule = if constraint.flag_or("slow", false) { "slow-thermo" } else { "thermo" };
                lines_of(places, constraint, "thermometers")?
                    .iter()
                    .try_for_each(|line| draft.add_line(rule, &[], line))
            }
            301 => constraint.items_of("cages")?.into_iter().try_for_each(|cage| {
                draft.at = cage.raw;
                draft.add_cage(Some(cage.count_or("value", 0)?).filter(|&sum| sum > 0), &cells_of(cage)?)
            }),
            302 => places.lists_of(constraint, "groups")?.iter().try_for_each(|cells| match &each_once(cells)[..] {
                [] | [_] => Ok(()),
                two @ [_, _] => draft.add("clone", &[], two),
                more => draft.add("same-values", &[more.len() as u32], more),
            }),
            303 => constraint.items_of("clues")?.into_iter().try_for_each(|clue| {
                let digits: Vec<u32> =
                    clue.items_of("digits")?.into_iter().map(Json::count).collect::<Result<_, _>>()?;
                if digits.is_empty() {
                    Ok(())
                } else {
                    draft.add("quadruple", &digits, &places.corner(clue.needed("corner")?)?)
                }
            }),
            304 => constraint.items_of("cages")?.into_iter().try_for_each(|cage| {
                let pairs =
                    figures(&cage.text_of("value")).ok_or_else(|| cage.fault("its `value` is not all figures"))?;
                if pairs.is_empty() { Ok(()) } else { draft.add("look-and-say", &pairs, &cells_of(cage)?) }
            }),
            400 => lines::joined(&lines()?).iter().try_for_each(|cells| draft.add_line("renban", &[], cells)),
            401 => {
                let least = constraint.count_or("minDifference", 5)?;
                lines()?.iter().try_for_each(|line| draft.add_whisper(least, line))
            }
            404 => {
                lines::add_region_sums(draft, &lines()?, &self.regions, constraint.flag_or("singleRegionTotals", false))
            }
            406 => self.add_group_lines(constraint, &lines()?),
            408 => constraint.items_of("bulbsWithArrows")?.into_iter().try_for_each(|bulb| {
                let pill = each_once(&places.cells_of(bulb, "bulbCells")?);
                // Each arrow starts in the bulb.
                let arrows = lines_of(places, bulb, "arrows")?;
                arrows.iter().try_for_each(|arrow| draft.add_arrow(&pill, arrow.get(1..).unwrap_or_default()))
            }),
            409 => lines()?.iter().filter(|line| line.len() > 2).try_for_each(|line| draft.add_double_arrow(line)),
            CUSTOM_CODE => Err(constraint
                .fault("a custom constraint is JavaScript, which is not run; turn it off to solve without it")),
            _ => Err(constraint.fault("this type of constraint is not read; turn it off to solve without it")),
        }
    }

    fn add_global_groups(&mut self, constraint: Json<'a>) -> Added<'a> {
        let groups = lines::groups(constraint, self.draft.size())?;
        match lines::name_of_groups(&groups, ["global-entropy", "global-modular"]) {
            Some(rule) => self.draft.add_whole_grid(rule),
            None if groups.iter().all(|&group| group == 0) => Ok(()),
            None => self.draft.add_at("global-groups", &groups, Place::Grid),
        }
    }

    fn add_group_lines(&mut self, constraint: Json<'a>, lines: &[Vec<usize>]) -> Added<'a> {
        let groups = lines::groups(constraint, self.draft.size())?;
        if groups.contains(&0) && !lines.is_empty() {
            return Err(constraint.fault("groups that leave out a digit are not read"));
        }
        let (rule, numbers) = lines::name_of_groups(&groups, ["entropic", "modular"])
            .map_or(("group-line", &groups[..]), |rule| (rule, &[]));
        lines.iter().try_for_each(|line| self.draft.add_line(rule, numbers, line))
    }

    /// Our rule spares every cell with the same mark, and SudokuMaker only those of the same constraint.
    fn add_extremes(&mut self, kind: u32, cells: &[usize]) -> Added<'a> {
        let is_maximum = kind == 102;
        if self.types.iter().filter(|&&other| other == kind).count() == 1 {
            return self.draft.add(if is_maximum { "maximum" } else { "minimum" }, &[], cells);
        }
        for [one, other] in
            self.draft.edges().into_iter().filter(|[one, other]| cells.contains(one) != cells.contains(other))
        {
            self.draft.add(
                "thermo",
                &[],
                &if cells.contains(&other) == is_maximum { [one, other] } else { [other, one] },
            )?;
        }
        Ok(())
    }

    fn add_outside(&mut self, rule: &str, clue: Json<'a>) -> Added<'a> {
        let value = clue.set_member("value").map(Json::count).transpose()?;
        let Some(value) = value.filter(|&value| value > 0 || rule == "sandwich" || !self.is_first_version) else {
            return Ok(());
        };
        let place = match clue.set_member("diagonal") {
            _ if rule == "sum" => Place::Cells(self.places.diagonal(clue)?),
            Some(slope) if slope.raw != b"0" => return Err(clue.fault("such a clue along a diagonal is not read")),
            _ => Place::seen_from(self.places.outer(clue.needed("outerCell")?)?, self.draft.size())
                .unwrap_or(Place::Grid),
        };
        self.draft.at = clue.raw;
        self.draft.add_at(rule, &[value], place)
    }
}

/// A line may stay in a cell for two of its points.
fn lines_of<'a>(places: Places, owner: Json<'a>, name: &str) -> Result<Vec<Vec<usize>>, Fault<'a>> {
    let mut lines = places.lists_of(owner, name)?;
    lines.iter_mut().for_each(Vec::dedup);
    if lines.len() > MOST_RULES { Err(owner.fault(RuleError::TooMany)) } else { Ok(lines) }
}

/// What a message calls a constraint.
fn title(kind: u32, constraint: Json<'_>) -> String {
    let name = constraint.member(&["definition"]).and_then(|definition| definition.set_member("name"));
    match name.or(constraint.set_member("name")) {
        Some(name) => format!("`{}` (type {kind})", name.excerpt().escape_debug()),
        None => format!("the constraint of type {kind}"),
    }
}
