//! The input's own fields, which `--keep` carries into JSON and CSV.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ninefold::read::{Field, Record};
use serde_json::value::RawValue;

/// It goes before a name that is taken.
pub(super) const PREFIX: &str = "input_";

#[derive(Debug, Default)]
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
#[derive(Debug)]
pub struct Name {
    input: String,
    /// A file may have two columns of one name, and this many come before it.
    earlier: usize,
    output: String,
    /// Some record has had it.
    is_found: AtomicBool,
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
    record.fields().filter(|field| !field.is_only_puzzle())
}

fn names<'a>(inputs: impl Iterator<Item = &'a str>, taken: &[&str]) -> Vec<Name> {
    let mut names: Vec<Name> = Vec::new();
    for input in inputs {
        let mut output = input.to_owned();
        while taken.contains(&output.as_str()) || names.iter().any(|name| name.output == output) {
            output.insert_str(0, PREFIX);
        }
        let earlier = names.iter().filter(|name| name.input == input).count();
        names.push(Name { input: input.to_owned(), earlier, output, is_found: AtomicBool::new(false) });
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
    pub fn new(asked_for: &[String], taken: &[&str]) -> Self {
        match asked_for {
            [] => Self::None,
            _ if asked_for.iter().any(|name| name == "all") => Self::All,
            _ => Self::named(asked_for.iter().map(String::as_str), taken),
        }
    }

    pub(super) fn named<'a>(inputs: impl IntoIterator<Item = &'a str>, taken: &[&str]) -> Self {
        Self::Named(names(inputs.into_iter(), taken))
    }

    pub fn as_first(first: Option<&Record>, taken: &[&str]) -> Self {
        Self::AsFirst(names(first.into_iter().flat_map(others).map(|field| field.name()), taken))
    }

    /// The names to write, where they are the same for every record.
    pub fn header(&self) -> impl Iterator<Item = &str> {
        let names = if let Self::Named(names) | Self::AsFirst(names) = self { &names[..] } else { &[] };
        names.iter().map(|name| name.output.as_str())
    }

    /// Gives `write` each name, with its value if the record has one.
    pub fn for_each<'a>(&self, record: &'a Record, taken: &[&str], mut write: impl FnMut(&str, Option<KeptValue<'a>>)) {
        match self {
            Self::None => {}
            Self::Named(names) | Self::AsFirst(names) => {
                names.iter().for_each(|name| write(&name.output, name.value(record)))
            }
            Self::All if may_collide(record) => {
                let renamed = names(others(record).map(|field| field.name()), taken);
                renamed.iter().zip(others(record)).for_each(|(name, field)| write(&name.output, Some(field.into())));
            }
            Self::All => {
                for field in others(record) {
                    let renamed = taken.contains(&field.name()).then(|| [PREFIX, field.name()].concat());
                    write(renamed.as_deref().unwrap_or(field.name()), Some(field.into()));
                }
            }
        }
    }

    /// The record's field for the kept name at this index.
    pub(super) fn value<'a>(&self, index: usize, record: &'a Record) -> Option<KeptValue<'a>> {
        if let Self::Named(names) = self { names[index].value(record) } else { None }
    }

    /// Whether it is kept, whole or in part.
    pub fn has(&self, field: &Field<'_>) -> bool {
        let is_named = |Name { input, .. }: &Name| {
            let outermost = input.split_once('.').map_or(&input[..], |(name, _)| name);
            [input, outermost].iter().any(|name| name.eq_ignore_ascii_case(field.name()))
        };
        match self {
            Self::None => false,
            Self::Named(names) | Self::AsFirst(names) => names.iter().any(is_named),
            Self::All => !field.is_only_puzzle(),
        }
    }

    /// The name of a field to keep whose text is not UTF-8.
    pub fn garbled<'a>(&self, record: &'a Record) -> Option<&'a str> {
        record.fields().find(|field| field.is_garbled() && self.has(field)).map(|field| field.name())
    }

    /// The fields of a record that `all` asks for, and that the header has no place for.
    pub fn without_column<'a>(&'a self, record: &'a Record) -> impl Iterator<Item = &'a str> {
        let names = if let Self::AsFirst(names) = self { Some(names) } else { None };
        let is_new = move |name: &&str| names.is_some_and(|names| names.iter().all(|known| known.input != *name));
        names.into_iter().flat_map(|_| others(record)).map(|field| field.name()).filter(is_new)
    }

    /// Remembers which of the names that were asked for a record has.
    pub fn note_names_in(&self, record: &Record) {
        let names = if let Self::Named(names) = self { &names[..] } else { &[] };
        for name in names.iter().filter(|name| !name.is_found.load(Relaxed) && name.value(record).is_some()) {
            name.is_found.store(true, Relaxed);
        }
    }

    /// The first name that was asked for, and that no record has had.
    pub fn first_unfound(&self) -> Option<&str> {
        let Self::Named(names) = self else { return None };
        names.iter().find(|name| !name.is_found.load(Relaxed)).map(|name| name.input.as_str())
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
