//! The input's own fields, which `--keep` carries into JSON and CSV.

use std::borrow::Cow;
use std::collections::HashMap;

use ninefold::read::{Field, Record};
use serde_json::value::RawValue;

use super::columns::Columns;

/// It goes before a name that is taken.
const PREFIX: &str = "input_";

#[derive(Clone, Debug, Default)]
pub enum Kept {
    #[default]
    None,
    Named(Vec<Name>),
    /// Whatever each record has.
    All,
    /// CSV has one header, so there `all` is the first record's fields.
    AsFirst(Vec<Name>),
}

/// A field to keep.
#[derive(Clone, Debug)]
pub struct Name {
    input: String,
    /// A file may have two columns of one name, and this many come before it.
    earlier: usize,
    output: String,
}

pub struct KeptValue<'a> {
    pub text: Cow<'a, str>,
    pub is_json: bool,
}

impl<'a> From<Field<'a>> for KeptValue<'a> {
    fn from(field: Field<'a>) -> Self {
        Self { text: field.text().into(), is_json: field.is_json() }
    }
}

fn others(record: &Record) -> impl Iterator<Item = Field<'_>> + Clone {
    record.fields().filter(|field| !field.holds_puzzle())
}

fn names<'a>(inputs: impl Iterator<Item = &'a str>, columns: Columns) -> Vec<Name> {
    let mut names: Vec<Name> = Vec::new();
    for input in inputs {
        let mut output = input.to_owned();
        while columns.uses(&output) || names.iter().any(|name| name.output == output) {
            output.insert_str(0, PREFIX);
        }
        let earlier = names.iter().filter(|name| name.input == input).count();
        names.push(Name { input: input.to_owned(), earlier, output });
    }
    names
}

/// Whether two of its fields might be written under one name.
fn may_collide(record: &Record) -> bool {
    let names = || record.fields().map(|field| field.name());
    names()
        .enumerate()
        .any(|(index, name)| name.starts_with(PREFIX) || names().take(index).any(|earlier| earlier == name))
}

impl Name {
    fn value<'a>(&self, record: &'a Record) -> Option<KeptValue<'a>> {
        let field = record.fields().filter(|field| field.name() == self.input).nth(self.earlier);
        field.or_else(|| record.field(&self.input)).map(KeptValue::from).or_else(|| nested(record, &self.input))
    }
}

impl Kept {
    pub fn new(asked_for: &[String], columns: Columns) -> Self {
        match asked_for {
            [] => Self::None,
            _ if asked_for.iter().any(|name| name == "all") => Self::All,
            _ => Self::Named(names(asked_for.iter().map(String::as_str), columns)),
        }
    }

    pub fn as_first(first: Option<&Record>, columns: Columns) -> Self {
        Self::AsFirst(names(first.into_iter().flat_map(others).map(|field| field.name()), columns))
    }

    /// The names to write, where they are the same for every record.
    pub fn header(&self) -> impl Iterator<Item = &str> {
        let names = if let Self::Named(names) | Self::AsFirst(names) = self { &names[..] } else { &[] };
        names.iter().map(|name| name.output.as_str())
    }

    /// Gives `write` each name, with its value if the record has one.
    pub fn for_each<'a>(
        &self,
        record: &'a Record,
        columns: Columns,
        mut write: impl FnMut(&str, Option<KeptValue<'a>>),
    ) {
        match self {
            Self::None => {}
            Self::Named(names) | Self::AsFirst(names) => {
                names.iter().for_each(|name| write(&name.output, name.value(record)))
            }
            Self::All if may_collide(record) => {
                let renamed = names(others(record).map(|field| field.name()), columns);
                renamed.iter().zip(others(record)).for_each(|(name, field)| write(&name.output, Some(field.into())));
            }
            Self::All => {
                for field in others(record) {
                    let renamed = columns.uses(field.name()).then(|| [PREFIX, field.name()].concat());
                    write(renamed.as_deref().unwrap_or(field.name()), Some(field.into()));
                }
            }
        }
    }

    /// The name of a field to keep whose text is not UTF-8.
    pub fn garbled<'a>(&self, record: &'a Record) -> Option<&'a str> {
        let is_kept = |field: &Field<'_>| match self {
            Self::Named(names) => names.iter().any(|name| name.input.eq_ignore_ascii_case(field.name())),
            _ => !field.holds_puzzle(),
        };
        record.fields().find(|field| field.is_garbled() && is_kept(field)).map(|field| field.name())
    }

    /// What a script may not expect about a record's fields.
    pub fn caveat(&self, record: &Record, is_first: bool) -> Option<String> {
        match self {
            Self::AsFirst(names) => {
                others(record).find(|field| names.iter().all(|known| known.input != field.name())).map(|field| {
                    format!("`{}` is not kept, since the first record had none; name it in --keep", field.name())
                })
            }
            Self::Named(names) if is_first && record.puzzle().is_some() => {
                let missing = names.iter().find(|name| name.value(record).is_none())?;
                Some(format!("there is no `{}` here to keep", missing.input))
            }
            _ => None,
        }
    }
}

/// The value at a path such as `a.b`, as it was written.
fn nested<'a>(record: &'a Record, path: &str) -> Option<KeptValue<'a>> {
    let (name, rest) = path.split_once('.')?;
    let member = |json: &'a str, key: &str| {
        let of_object = || serde_json::from_str::<HashMap<String, &RawValue>>(json).ok()?.remove(key);
        let of_list = || serde_json::from_str::<Vec<&RawValue>>(json).ok()?.get(key.parse::<usize>().ok()?).copied();
        of_object().or_else(of_list).map(RawValue::get)
    };
    let json = rest.split('.').try_fold(record.field(name).filter(|field| field.is_json())?.text(), member)?;
    let text = serde_json::from_str::<String>(json).ok();
    Some(KeptValue { is_json: text.is_none(), text: text.map_or(json.into(), Cow::Owned) })
}
