//! What a player needs beside a link's rules: drawings of those that f-puzzles has none for, and words for all.

use serde_json::json;

use super::clues::{KeyedValue, name, names, outside};
use crate::grid::rules::candidates;
use crate::grid::{Place, Rule};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sketch {
    Line,
    /// A line with a bulb on its first cell.
    Bulb,
    /// A line with a circle at each end.
    Ends,
    Squares,
    /// Its number, outside the grid.
    Number,
}

/// By rule: the drawing, and its colour in words and as a code.
const SKETCHES: &[(&str, Sketch, &str, &str)] = &[
    ("renban", Sketch::Line, "purple", "#F067F0"),
    ("whisper", Sketch::Line, "green", "#67F067"),
    ("region-sum", Sketch::Line, "blue", "#2ECBFF"),
    ("entropic", Sketch::Line, "peach", "#FFCCAA"),
    ("modular", Sketch::Line, "teal", "#33BBAA"),
    ("nabner", Sketch::Line, "yellow", "#E8D040"),
    ("zipper", Sketch::Line, "lavender", "#C8B4F0"),
    ("slow-thermo", Sketch::Bulb, "light blue", "#A8C8F0"),
    ("double-arrow", Sketch::Ends, "brown", "#C09060"),
    ("row-indexer", Sketch::Squares, "blue", "#B0D0FF"),
    ("column-indexer", Sketch::Squares, "red", "#FFB8B8"),
    ("box-indexer", Sketch::Squares, "green", "#B8F0B8"),
    ("x-sum", Sketch::Number, "red", "#C02020"),
    ("skyscraper", Sketch::Number, "blue", "#2040C0"),
];

pub fn entries(rule: &Rule, size: usize) -> Vec<KeyedValue> {
    let Some(&(tag, sketch, _, color)) = SKETCHES.iter().find(|(name, ..)| *name == rule.name()) else {
        return Vec::new();
    };
    let patch = |key: &'static str, fill: &str, cell: &(usize, usize)| {
        let cells = [name(*cell)];
        (
            key,
            json!({"baseC": fill, "cells": cells, "fromConstraint": tag, "height": 0.8, "outlineC": color, "width": 0.8}),
        )
    };
    match rule.place() {
        &Place::Line(edge, index) => {
            let (cells, value) = ([name(outside(edge, index, size))], rule.total().unwrap_or(0).to_string());
            vec![("text", json!({"cells": cells, "fontC": color, "fromConstraint": tag, "size": 0.7, "value": value}))]
        }
        Place::Cells(cells) if sketch == Sketch::Squares => {
            cells.iter().map(|cell| patch("rectangle", color, cell)).collect()
        }
        Place::Cells(cells) => {
            let line =
                ("line", json!({"fromConstraint": tag, "lines": [names(cells)], "outlineC": color, "width": 0.25}));
            let (circled, fill) = match sketch {
                Sketch::Bulb => ([cells.first(), None], color),
                Sketch::Ends => ([cells.first(), cells.last()], "#FFFFFF"),
                _ => ([None, None], color),
            };
            [line].into_iter().chain(circled.into_iter().flatten().map(|cell| patch("circle", fill, cell))).collect()
        }
        _ => Vec::new(),
    }
}

/// Pencil marks read back as `candidates`, so they have its words.
pub fn sentence_for_marks() -> String {
    format!("candidates (the pencil marks that the grid starts with, which bind): {}.", candidates::KIND.demand)
}

/// Such as `renban (purple): the digits are a run with no repeats, in any order.`
pub fn sentence(rule: &Rule) -> String {
    let color = SKETCHES.iter().find(|(name, ..)| *name == rule.name()).map(|(_, _, color, _)| format!(" ({color})"));
    // No drawing shows a whisper's own difference, so the words must say where it holds.
    let subject = if rule.name() == "whisper" && !rule.numbers().is_empty() {
        rule.to_string().replace(':', " on")
    } else {
        rule.name().to_owned()
    };
    format!("{subject}{}: {}.", color.unwrap_or_default(), rule.demand())
}
