//! Imports point one way between the parts of the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module as its path from the crate's root.
type Module = Vec<String>;

fn collect(folder: &Path, module: &Module, imports: &mut Vec<(Module, Module)>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let own = [&module[..], &[name.clone()][..usize::from(name != "mod")]].concat();
        if name == "node_modules" {
            continue;
        } else if path.is_dir() {
            collect(&path, &own, imports);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let words = code.filter(|line| !line.trim_start().starts_with("//")).flat_map(|line| {
                line.split(|c: char| !c.is_alphanumeric() && c != ':' && c != '_')
            });
            for word in words {
                let mut parts = word.split("::").filter(|part| !part.is_empty()).map(String::from);
                let start = match parts.next().as_deref() {
                    Some("crate") => &[],
                    Some("super") => &own[..own.len() - 1],
                    _ => continue,
                };
                imports.push((own.clone(), start.iter().cloned().chain(parts).collect()));
            }
        }
    }
}

/// Which children of `parent` each one imports.
fn graph(parent: &[&str]) -> BTreeMap<String, BTreeSet<String>> {
    let (mut imports, mut graph) = (Vec::new(), BTreeMap::<_, BTreeSet<_>>::new());
    collect(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut imports);
    let child = |module: &Module| {
        module.get(parent.len()).filter(|_| module[..parent.len()] == *parent).cloned()
    };
    for (from, to) in imports.iter().filter_map(|(from, to)| child(from).zip(child(to))) {
        graph.entry(from.clone()).or_default().extend((from != to).then_some(to));
    }
    graph
}

#[test]
fn the_layers_are_in_order() {
    let graph = graph(&[]);
    let imports = |layer: &str| Vec::from_iter(graph[layer].iter().map(String::as_str));
    assert_eq!(imports("sudoku"), ["cover", "runtime", "text"]);
    assert_eq!(imports("tiling"), ["cover", "runtime", "text"]);
    assert_eq!(imports("cover"), ["files", "runtime", "text"]);
    assert!(
        imports("runtime").is_empty() && imports("text").is_empty() && imports("cli").is_empty()
    );
}

#[test]
fn the_parts_of_a_layer_form_no_circle() {
    for layer in ["cover", "sudoku", "tiling", "cli"] {
        let mut graph = graph(&[layer]);
        assert!(graph.len() > 5);
        while let Some((leaf, _)) =
            graph.iter().find(|(_, to)| to.iter().all(|to| !graph.contains_key(to)))
        {
            graph.remove(&leaf.clone());
        }
        assert!(graph.is_empty(), "{layer}: {graph:?}");
    }
}
