//! What a record's other fields say about its grids: their boxes, symbols and rules.

use super::context::Context;
use super::value::{Member, Value};
use crate::grid::{Place, Rule, Shape};
use crate::read::layout::Hints;
use crate::read::names::{Role, is_one_of};
use crate::read::record::{Doubt, Record};
use crate::read::rules::keys::{self, Meaning};
use crate::read::rules::{Stated, statement, titles};
use crate::read::syntax::characters::{self, SYMBOL, unquote};

const UNKNOWN_VARIANT: &str = "its `variant` names rules that are not given";

/// The fields that must be known before a grid is read.
pub struct Scope {
    pub hints: Hints,
    pub stated: Stated,
    /// Why its `box` could not be read.
    box_fault: Option<&'static str>,
    regions: Option<Result<Rule, String>>,
}

fn numbers(text: &[u8]) -> Vec<usize> {
    text.split(|byte| !byte.is_ascii_digit()).filter_map(characters::number).take(2000).collect()
}

impl Scope {
    pub fn of(cx: &Context<'_>, members: &[Member<'_>], hints: &Hints) -> Self {
        let value = |role: Role| {
            members.iter().rfind(|member| member.role == role).map(|member| member.value).filter(|value| value.is_set())
        };
        let stated = value(Role::Rules)
            .filter(|_| cx.layout.options.field.as_deref() != Some("rules"))
            .map(|rules| rules_in(cx, rules));
        let mut scope = Self { hints: *hints, stated: stated.unwrap_or_default(), box_fault: None, regions: None };
        let symbols =
            value(Role::Symbols).and_then(|symbols| str::from_utf8(unquote(&symbols.text())).ok()?.parse().ok());
        scope.hints.symbols = symbols.or(hints.symbols);
        scope.hints.size = value(Role::Size).and_then(|size| characters::number(&size.text())).or(hints.size);
        let side = |names: &[&str]| {
            members
                .iter()
                .find(|member| is_one_of(&member.name, names))
                .and_then(|side| characters::number(&side.value.text()))
        };
        let sides = side(&["box_height", "box_rows"]).zip(side(&["box_width", "box_cols"]));
        if let Some(text) = value(Role::Box).map(Value::text) {
            let is_width_first =
                text.iter().find(|byte| b"whWH".contains(byte)).is_some_and(|first| first.eq_ignore_ascii_case(&b'w'));
            let shape = match (sides, &numbers(&text)[..]) {
                (Some((height, width)), _) => Shape::new(height, width),
                (_, &[width, height]) if is_width_first => Shape::new(height, width),
                (_, &[height, width]) => Shape::new(height, width),
                (_, &[side]) => Shape::new(side, side),
                _ => None,
            };
            scope.hints.shape = shape.or(hints.shape);
            scope.box_fault =
                Some("its `box` is no box of this grid; write the height and width of a box, as 2x3, or use --box");
        }
        if let Some(text) = value(Role::Regions).map(Value::text).filter(|text| characters::count(text, SYMBOL) >= 16) {
            let regions = regions(&text);
            let map_size = |rule: &Rule| {
                if let Place::Map(map) = rule.place() { Shape::for_regions(map.len().isqrt()) } else { None }
            };
            let boxes = regions.as_ref().ok().and_then(Shape::drawn_by);
            scope.hints.shape = boxes.or(regions.as_ref().ok().and_then(map_size)).or(scope.hints.shape);
            scope.regions = boxes.is_none().then_some(regions);
        }
        scope.hints = scope.stated.hints(scope.hints);
        scope.hints.has_regions |= hints.has_regions || scope.regions.is_some();
        scope.hints.has_rules |= hints.has_rules || scope.regions.is_some();
        scope
    }

    pub fn lay_on(&self, record: &mut Record) {
        // Beside a 9x9 grid, whose boxes are known, `box` may well mean something else.
        let size = record.puzzle().map(|puzzle| puzzle.shape().size()).filter(|&size| size != 9);
        if let Some(cause) = self.box_fault.filter(|_| size.is_some() && self.hints.shape.map(Shape::size) != size) {
            record.refuse(cause);
        }
        self.stated.lay_on(record);
        match &self.regions {
            Some(Ok(regions)) => record.add_rules([(regions.clone(), Some(record.line))]),
            Some(Err(cause)) if record.puzzle().is_some() => {
                record.refuse(format!("its `regions` are not read: {cause}; write them as a map, and see `rules=…`"));
            }
            _ => {}
        }
    }
}

/// The rules of one text, or of a list of them.
pub fn rules_in(cx: &Context<'_>, value: Value<'_>) -> Stated {
    let values: Vec<Value<'_>> = match value {
        Value::Json(list) if list.is_list() => list.items().filter(|item| item.is_set()).map(Value::Json).collect(),
        _ => vec![value],
    };
    let texts: Vec<_> = values.into_iter().map(|value| (value.text(), cx.line_of(value.raw()))).collect();
    Stated::of_field(texts.iter().map(|(text, line)| (&text[..], *line)))
}

/// From a label for each cell, or from the cells of each region: by their numbers, or by their rows and columns.
fn regions(text: &[u8]) -> Result<Rule, String> {
    let numbers = numbers(text);
    let (origin, highest) = (numbers.iter().copied().min().unwrap_or(0), numbers.iter().copied().max().unwrap_or(0));
    let size = (highest - origin).saturating_add(1).min(1000);
    let cells: Vec<usize> = match numbers.len() {
        count if count == 2 * size * size => {
            numbers.chunks(2).map(|pair| (pair[0] - origin) * size + pair[1] - origin).collect()
        }
        count if count == size && count >= 16 => numbers.iter().map(|cell| cell - origin).collect(),
        _ => {
            let map = String::from_utf8_lossy(text).replace(['\n', '\r'], " ");
            let stated =
                Stated::of_field([(format!("regions: {}", map.replace(['[', ']', ',', '"'], " ")).as_bytes(), 0)]);
            return stated
                .rules()
                .map_err(|error| error.reason().to_owned())?
                .pop()
                .map(|(rule, _)| rule)
                .ok_or_else(String::new);
        }
    };
    let mut map = vec!['.'; cells.len()];
    for (name, region) in ('a'..='z').zip(cells.chunks(cells.len().isqrt())) {
        region.iter().for_each(|&cell| map.get_mut(cell).into_iter().for_each(|own| *own = name));
    }
    Rule::new("regions", &[], Place::Map(map)).map_err(|error| error.to_string())
}

/// Whether it is an object about the puzzle beside it that may have its rules.
pub fn is_metadata(name: &[u8], value: Value<'_>) -> bool {
    let has_key = |key: &str| characters::contains(value.raw(), key);
    !value.is_scalar()
        && is_one_of(name, &["meta", "metadata", "info"])
        && (has_key("\"rules\"") || has_key("\"variant\""))
}

/// Applies, refuses or doubts a field that names a variant or goes by the name of a rule. Returns whether it gave a rule.
pub fn heed(cx: &Context<'_>, member: &Member<'_>, record: &mut Record) -> bool {
    let (value, is_classic) = (member.value, cx.layout.options.classic);
    let add = |record: &mut Record, rules: Vec<Rule>| {
        let line = Some(cx.line_of(value.raw()));
        let is_any = !rules.is_empty();
        record.add_rules(rules.into_iter().map(|rule| (rule, line)));
        is_any
    };
    match member.role {
        Role::Variant if value.is_set() && !is_classic => match titles::certain_rules(&value.text(), false) {
            Some(rules) => return add(record, rules),
            None => record.add_doubt(Some(Doubt::UnlessRuled(UNKNOWN_VARIANT))),
        },
        Role::Title if value.is_scalar() && !is_classic && titles::names_variant(value.raw()) => {
            let is_kind = member.name.to_ascii_lowercase().ends_with(b"type");
            match titles::certain_rules(&value.text(), !is_kind).filter(|_| is_kind) {
                Some(rules) => return add(record, rules),
                None => record.add_doubt(statement::doubt(&value.text())),
            }
        }
        Role::Other if is_metadata(&member.name, value) => {
            let Value::Json(json) = value else { return false };
            json.member(&["rules"])
                .filter(|rules| rules.is_set())
                .into_iter()
                .for_each(|rules| rules_in(cx, Value::Json(rules)).lay_on(record));
            if let Some(variant) = json.member(&["variant"]) {
                heed(cx, &Member::new(&b"variant"[..], Value::Json(variant)), record);
            }
        }
        Role::Other if keys::may_state_rules(&member.name) && value.is_set() => return heed_key(cx, member, record),
        _ => {}
    }
    false
}

fn heed_key(cx: &Context<'_>, member: &Member<'_>, record: &mut Record) -> bool {
    // Under `rule` there may as well be a solving technique, so what does not read as rules is no error.
    let stated = is_one_of(&member.name, &["rule"]).then(|| rules_in(cx, member.value)).filter(Stated::has_rules);
    let meaning = match &stated {
        Some(stated) if stated.rules().is_ok() => {
            stated.lay_on(record);
            return true;
        }
        Some(_) => Some(Meaning::Doubtful),
        None => keys::meaning(&member.name, &member.value.text(), member.value.is_scalar()),
    };
    match &meaning {
        Some(Meaning::Rule(rule)) => record.add_rules([(rule.clone(), Some(cx.line_of(member.value.raw())))]),
        Some(Meaning::Doubtful) => record.add_doubt(Some(Doubt::Always(keys::NOT_READ))),
        Some(Meaning::Refused) => {
            let cause = format!(
                "the key `{}` is not read here; write what it says as `rules`, and see `rules=…`",
                member.name.escape_ascii()
            );
            record.content = Err(cx.error(member.value.raw(), cause)).into();
        }
        None => {}
    }
    matches!(meaning, Some(Meaning::Rule(_)))
}
