//! SudokuPad's metadata, which stands in three places.

use crate::read::decode::apps::values::JsonValues;
use crate::read::error::Fault;
use crate::read::syntax::json::Json;

/// The names and texts of each place. A later place overrides an earlier one.
pub struct Facts([Vec<(String, String)>; 3]);

impl Facts {
    pub fn of(root: Json<'_>) -> Result<Self, Fault<'_>> {
        // A cage with no cells holds `name: text`.
        let cages = root.items_of("cages")?.into_iter().filter(|cage| cage.set_member("cells").is_none());
        let in_cage =
            |text: String| text.split_once(':').map(|(name, text)| (name.trim().to_owned(), text.trim().to_owned()));
        let in_cages = cages.map(|cage| cage.text_of("value")).filter_map(in_cage).collect();
        let within = |key: &[u8]| {
            let objects = root.entries().filter(|entry| *entry.key.text() == *key);
            let text = |value: Json<'_>| String::from_utf8_lossy(&value.text()).into_owned();
            let facts = objects.flat_map(|object| object.value.entries()).flat_map(|fact| {
                let values = if fact.value.is_list() { fact.value.items().collect() } else { vec![fact.value] };
                values.into_iter().filter(|value| value.is_scalar()).map(move |value| (text(fact.key), text(value)))
            });
            facts.collect()
        };
        Ok(Self([in_cages, within(b"metaData"), within(b"metadata")]))
    }

    pub fn all(&self, name: &str) -> Vec<&str> {
        let texts = self.0.iter().map(|place| place.iter().filter(|fact| fact.0 == name).map(|fact| fact.1.as_str()));
        texts.map(Vec::from_iter).rfind(|texts| !texts.is_empty()).unwrap_or_default()
    }

    /// Empty if there is none.
    pub fn last(&self, name: &str) -> String {
        self.all(name).pop().unwrap_or_default().to_owned()
    }

    pub fn is_true(&self, name: &str) -> bool {
        !["", "false", "null", "0"].contains(&self.last(name).as_str())
    }
}
