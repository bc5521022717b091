//! What stands for `pictures` in a build without that feature.

use super::error::ReadError;
use super::options::Options;
use super::record::Record;

pub enum Page {}

pub fn pages(_: Vec<u8>) -> Result<Vec<Page>, ReadError> {
    Err(ReadError::whole("this is a picture, and this build lacks the feature `pictures`; type or paste the grid"))
}

pub fn records(page: &Page, _: &Options) -> Result<Vec<Record>, ReadError> {
    match *page {}
}
