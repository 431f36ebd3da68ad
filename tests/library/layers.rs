//! Imports point one way between the parts of the source.

use std::collections::{BTreeMap, BTreeSet};

use crate::source::{Kind, SourceFile, Token, rust_files, tokens};

/// A module or an item, as its path from the crate's root.
type ItemPath = Vec<String>;

/// The modules that each module imports.
type Graph = BTreeMap<String, BTreeSet<String>>;

fn module_of(file: &SourceFile) -> ItemPath {
    let path = file.path.trim_start_matches("src/").trim_end_matches(".rs");
    path.split('/').filter(|&part| part != "mod").map(String::from).collect()
}

/// Reads a path such as `a::{b, c::d}` into `paths`, one for each leaf. Returns the tokens after it.
fn read_paths<'a>(
    mut code: &'a [Token<'a>],
    mut path: ItemPath,
    paths: &mut Vec<ItemPath>,
) -> &'a [Token<'a>] {
    while code[0].text != "{" {
        match code[0].text {
            "crate" => path.clear(),
            "super" => path.truncate(path.len() - 1),
            name => path.push(name.to_owned()),
        }
        if code[1].text != "::" {
            paths.push(path);
            return &code[1..];
        }
        code = &code[2..];
    }
    code = &code[1..];
    while code[0].text != "}" {
        code = match code[0].text {
            "," => &code[1..],
            "as" => &code[2..],
            _ => read_paths(code, path.clone(), paths),
        };
    }
    &code[1..]
}

/// Every path in the file that starts with `crate::` or `super::`.
fn imports_of(file: &SourceFile) -> Vec<ItemPath> {
    let tokens = tokens(file.without_unit_tests());
    let mut paths = Vec::new();
    let mut code = &tokens[..];
    while let [first, second, ..] = code {
        if matches!(first.text, "crate" | "super") && second.text == "::" {
            code = read_paths(code, module_of(file), &mut paths);
        } else {
            code = &code[1..];
        }
    }
    paths
}

/// The child of `parent` that holds each name which `parent` imports or re-exports from a child.
fn reexports(parent: &SourceFile) -> BTreeMap<String, String> {
    let tokens = tokens(parent.without_unit_tests());
    let mut paths = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.text == "use" && !matches!(tokens[at + 1].text, "crate" | "super") {
            read_paths(&tokens[at + 1..], Vec::new(), &mut paths);
        }
    }
    paths.iter().map(|path| (path[path.len() - 1].clone(), path[0].clone())).collect()
}

/// The imports between the children of a folder, whose module is the file `root`.
fn graph(folder: &str, root: &str) -> Graph {
    let mut files = rust_files(folder);
    // The bindings are crates of their own, in which `crate::` means something else.
    files.retain(|file| !file.path.starts_with("src/bindings/"));
    let root_path = format!("{folder}/{root}");
    let root = files.remove(files.iter().position(|file| file.path == root_path).unwrap());
    let reexports = reexports(&root);
    let parent: ItemPath = folder.split('/').skip(1).map(String::from).collect();

    let mut graph = Graph::new();
    for file in &files {
        let importer = module_of(file)[parent.len()].clone();
        let imported = graph.entry(importer.clone()).or_default();
        for path in imports_of(file) {
            let Some([name, ..]) = path.strip_prefix(&parent[..]) else { continue };
            let child = reexports.get(name).unwrap_or(name);
            if *child != importer {
                imported.insert(child.clone());
            }
        }
    }
    graph
}

/// The modules that `start` imports, directly or through others.
fn reachable<'a>(graph: &'a Graph, start: &str) -> BTreeSet<&'a str> {
    let mut reached = BTreeSet::new();
    let mut open = Vec::from_iter(&graph[start]);
    while let Some(module) = open.pop() {
        let is_new = reached.insert(module.as_str());
        if is_new && let Some(imported) = graph.get(module) {
            open.extend(imported);
        }
    }
    reached
}

#[test]
fn the_layers_are_in_order() {
    let graph = graph("src", "lib.rs");
    let imports = |layer: &str| Vec::from_iter(graph[layer].iter().map(String::as_str));
    assert_eq!(imports("sudoku"), ["cover", "runtime", "text"]);
    assert_eq!(imports("tiling"), ["cover", "runtime", "text"]);
    assert_eq!(imports("cover"), ["files", "runtime", "text"]);
    assert!(imports("runtime").is_empty(), "{graph:?}");
    assert!(imports("text").is_empty(), "{graph:?}");
}

#[test]
fn the_library_imports_no_front_end() {
    for file in rust_files("src").iter().filter(|file| file.is_library()) {
        for [first, second] in tokens(&file.text).array_windows() {
            let is_import = matches!(first.text, "mod" | "::" | "use")
                && matches!(second.text, "cli" | "bindings");
            assert!(!is_import, "{}:{} imports {}", file.path, second.line, second.text);
        }
    }
}

/// The compiler keeps a front end to the public API, unless it compiles a library file as its own.
#[test]
fn no_file_is_compiled_into_another_crate() {
    for file in rust_files("src") {
        let tokens = tokens(&file.text);
        for window in tokens.array_windows() {
            let [first, second, third] = window.each_ref().map(|token| token.text);
            let is_attribute = matches!((first, second, third), ("[", "path", "="));
            let is_macro = matches!((first, second, third), ("include", "!", "("));
            assert!(!is_attribute && !is_macro, "{}:{}", file.path, window[0].line);
        }
        // The binary's root is beside the library's, so a plain `mod` would reach a layer.
        if file.path == "src/main.rs" {
            for [first, second] in tokens.array_windows() {
                if first.text == "mod" && second.kind == Kind::Word {
                    assert_eq!(second.text, "cli", "src/main.rs compiles part of the library");
                }
            }
        }
    }
}

#[test]
fn the_parts_of_a_layer_form_no_circle() {
    let mut circles = Vec::new();
    for layer in ["cover", "sudoku", "tiling", "runtime", "cli"] {
        let graph = graph(&format!("src/{layer}"), "mod.rs");
        let importers = graph.values().filter(|imported| !imported.is_empty()).count();
        assert!(importers > 5, "the imports of {layer} were not found");
        for (module, imported) in &graph {
            for next in imported.iter().filter(|&next| graph.contains_key(next)) {
                if reachable(&graph, next).contains(module.as_str()) {
                    circles.push(format!("{layer}: {module} -> {next}"));
                }
            }
        }
    }
    assert!(circles.is_empty(), "these imports lie on circles: {circles:#?}");
}
