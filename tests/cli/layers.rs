//! The code keeps to the layers in docs/architecture.md, and no files import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module's path from the root of its crate.
type Module = Vec<String>;

/// The code of each module in a folder, without comments and tests.
fn sources(folder: &Path, module: &[String], found: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).expect("a folder").map(|entry| entry.expect("an entry").path()) {
        let name = path.file_stem().expect("a name").to_string_lossy().into_owned();
        let own = [module, std::slice::from_ref(&name)].concat();
        match name.as_str() {
            "bin" | "tests" | "testing" => {}
            _ if path.is_dir() => sources(&path, &own, found),
            _ if path.extension().is_none_or(|extension| extension != "rs") => {}
            _ => {
                let text = fs::read_to_string(&path).expect("source");
                let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default().lines();
                let code = code.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<&str>>().join("\n");
                found.insert(if ["mod", "lib", "main"].contains(&name.as_str()) { module.to_vec() } else { own }, code);
            }
        }
    }
}

/// The paths in some code, with each `a::{b, c}` written out.
fn paths(code: &str) -> Vec<Module> {
    let spaced = code.replace("::", " :: ").replace('{', " { ").replace('}', " } ");
    let words = spaced.split(|each: char| !each.is_alphanumeric() && !"_:{}".contains(each));
    let (mut paths, mut groups, mut path) = (Vec::new(), vec![Module::new()], Module::new());
    let mut goes_on = false;
    for word in words.filter(|word| !word.is_empty()) {
        match word {
            "::" => {}
            "{" => groups.push(if goes_on { path.clone() } else { Module::new() }),
            "}" => drop(groups.pop_if(|_| true)),
            name => {
                path = if goes_on { path } else { groups.last().cloned().unwrap_or_default() };
                path.push(name.to_owned());
                paths.extend((path.len() > 1).then(|| path.clone()));
            }
        }
        goes_on = word == "::";
    }
    paths
}

/// Which modules each one imports from. Passing through a folder's `mod.rs` is no import of it.
fn imports(root: &str) -> BTreeMap<Module, BTreeSet<Module>> {
    let mut modules = BTreeMap::new();
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(root), &[], &mut modules);
    let resolve = |from: &Module, path: &Module| {
        let climbs = path.iter().take_while(|name| *name == "super").count();
        let start = if path[0] == "crate" { &[] } else { &from[..from.len().saturating_sub(climbs)] };
        let whole = [start, &path[climbs.max(usize::from(path[0] == "crate"))..]].concat();
        let (item, module) = whole.split_last()?;
        let imported = if modules.contains_key(&whole)
            && !modules.keys().any(|inner| inner.len() > whole.len() && inner.starts_with(&whole))
        {
            &whole[..]
        } else {
            Some(module).filter(|_| !modules.contains_key(&whole) && item != "super")?
        };
        Some(imported.to_vec()).filter(|imported| imported != from && modules.contains_key(imported))
    };
    let imported = |from: &Module, code: &str| paths(code).iter().filter_map(|path| resolve(from, path)).collect();
    modules.iter().map(|(module, code)| (module.clone(), imported(module, code))).collect()
}

#[test]
fn each_module_imports_only_from_the_layers_below() {
    let table = include_str!("../../docs/architecture.md").split("\n\n").find(|part| part.starts_with("| Modules"));
    let layers: Vec<Vec<&str>> = (table.expect("a table of layers").lines().skip(2))
        .map(|row| row.split('|').nth(1).unwrap_or_default().split('`').skip(1).step_by(2).collect())
        .collect();
    let layer = |module: &str| layers.iter().position(|layer| layer.contains(&module)).expect(module);
    for (from, imported) in imports("src").iter().filter(|(from, _)| !from.is_empty()) {
        for to in imported {
            let is_allowed = to.first().is_some_and(|to| *to == from[0] || layer(to) > layer(&from[0]));
            assert!(is_allowed, "{from:?} imports {to:?}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for root in ["src", "src/bin/sudoku"] {
        let mut left = imports(root);
        assert!(left.values().flatten().count() > left.len(), "the imports of {root} were found");
        // Whatever imports nothing that is left, or is imported by nothing that is, is in no circle.
        while let Some(free) = left.iter().find_map(|(module, imported)| {
            let is_imported = left.values().any(|imported| imported.contains(module));
            (!is_imported || imported.iter().all(|to| !left.contains_key(to))).then(|| module.clone())
        }) {
            left.remove(&free);
        }
        let line = |(from, imported): (&Module, &BTreeSet<Module>)| {
            let within: Vec<String> =
                imported.iter().filter(|to| left.contains_key(*to)).map(|to| to.join("/")).collect();
            format!("{root}/{} imports {}\n", from.join("/"), within.join(", "))
        };
        assert!(left.is_empty(), "{}", left.iter().map(line).collect::<String>());
    }
}
