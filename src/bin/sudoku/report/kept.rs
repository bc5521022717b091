//! The input's own fields, which `--keep` carries into JSON and CSV.

use std::borrow::Cow;
use std::collections::HashMap;

use ninefold::read::{Field, Record};
use serde_json::value::RawValue;

use super::columns::Columns;

#[derive(Clone, Debug, Default)]
pub enum Kept {
    #[default]
    None,
    Named(Vec<String>),
    /// Whatever each record has.
    All,
    /// CSV has one header, so there `all` is the first record's fields.
    AsFirst(Vec<String>),
}

pub struct KeptValue<'a> {
    pub text: Cow<'a, str>,
    pub is_json: bool,
}

fn others(record: &Record) -> impl Iterator<Item = &str> {
    record.fields().iter().filter(|field| !field.holds_puzzle()).map(Field::name)
}

impl Kept {
    pub fn new(names: &[String]) -> Self {
        match names {
            [] => Self::None,
            _ if names.iter().any(|name| name == "all") => Self::All,
            _ => Self::Named(names.to_vec()),
        }
    }

    pub fn as_first(first: Option<&Record>) -> Self {
        Self::AsFirst(first.into_iter().flat_map(others).map(str::to_owned).collect())
    }

    fn input_names<'a>(&'a self, record: Option<&'a Record>) -> Vec<&'a str> {
        match self {
            Self::None => Vec::new(),
            Self::Named(names) | Self::AsFirst(names) => names.iter().map(String::as_str).collect(),
            Self::All => record.into_iter().flat_map(others).collect(),
        }
    }

    /// The names to write. One that is taken gets `input_` before it.
    pub fn names(&self, columns: Columns, record: Option<&Record>) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for name in self.input_names(record) {
            let mut name = name.to_owned();
            while columns.uses(&name) || names.contains(&name) {
                name.insert_str(0, "input_");
            }
            names.push(name);
        }
        names
    }

    /// A value for each of the names, where the record has one.
    pub fn values<'a>(&'a self, record: &'a Record) -> Vec<Option<KeptValue<'a>>> {
        let names = self.input_names(Some(record));
        let value = |(index, &name): (usize, &&str)| {
            // A file may have two columns of one name.
            let earlier = names[..index].iter().filter(|&&other| other == name).count();
            let repeat = record.fields().iter().filter(|field| field.name() == name).nth(earlier);
            let field = repeat.or_else(|| record.field(name));
            field
                .map(|field| KeptValue { text: field.text().into(), is_json: field.is_json() })
                .or_else(|| nested(record, name))
        };
        names.iter().enumerate().map(value).collect()
    }

    /// What a script may not expect about a record's fields.
    pub fn caveat(&self, record: &Record, is_first: bool) -> Option<String> {
        match self {
            Self::AsFirst(names) => others(record)
                .find(|&name| names.iter().all(|known| known != name))
                .map(|name| format!("`{name}` is not kept, since the first record had none; name it in --keep")),
            Self::Named(names) if is_first && record.puzzle().is_some() => {
                let missing = self.values(record).iter().position(Option::is_none)?;
                Some(format!("there is no `{}` here to keep", names[missing]))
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
