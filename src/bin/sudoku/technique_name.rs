//! A technique as the value of a flag.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Command, Error};
use ninefold::logic::Technique;

/// Takes any spelling that the library does, and offers the names to a shell's completion.
#[derive(Clone)]
pub struct TechniqueName;

impl TypedValueParser for TechniqueName {
    type Value = Technique;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<Technique, Error> {
        StringValueParser::new().try_map(|name| name.parse::<Technique>()).parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Technique::ALL.iter().map(|technique| PossibleValue::new(technique.name()))))
    }
}
