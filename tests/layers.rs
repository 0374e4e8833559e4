//! The layers of `docs/architecture.md`: each uses only those below it, and no files import each other in a circle.

use std::collections::BTreeMap;
use std::path::Path;

use petgraph::algo::tarjan_scc;
use petgraph::graph::Graph;
use regex::Regex;

const LAYERS: [&str; 6] = ["error", "sentence", "parsing", "formats", "study", "learn"];

type ModulePath = Vec<String>;

/// What one file refers to, outside its tests.
#[derive(Default)]
struct Module {
    /// Paths in `use` declarations and in code, as written.
    uses: Vec<ModulePath>,
    /// Paths in `pub use` declarations, which only pass a name on.
    exports: Vec<ModulePath>,
}

struct Crate(BTreeMap<ModulePath, Module>);

impl Crate {
    fn read(root: &str, top: &str) -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(root);
        let ignored = Regex::new(r#"(?s)#\[cfg\(test\)\]\n(mod \w+ \{|impl ).*|//[^\n]*|pub\(in [^)]*\)"#).unwrap();
        let paths = Regex::new(r"(?m)^ *(pub\S* )?use ([^;]+);|\b([a-z_]+(?:::\w+)+)").unwrap();
        let (mut modules, mut waiting) = (BTreeMap::new(), vec![root.clone()]);
        while let Some(path) = waiting.pop() {
            let name = path.strip_prefix(&root).unwrap().with_extension("");
            if ["bin", "tests", "testing"].iter().any(|skipped| name.ends_with(skipped)) {
                continue;
            }
            if path.is_dir() {
                waiting.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let mut module = Module::default();
                for found in paths.captures_iter(&ignored.replace_all(&std::fs::read_to_string(&path).unwrap(), "")) {
                    let list = if found.get(1).is_some() { &mut module.exports } else { &mut module.uses };
                    list.extend(expanded(found.get(2).or(found.get(3)).unwrap().as_str()));
                }
                let name = name.iter().map(|part| part.to_string_lossy().into()).filter(|_| name != Path::new(top));
                modules.insert(name.collect(), module);
            }
        }
        Self(modules)
    }

    /// The file that defines what `path` names in `from`, unless that is in another crate.
    fn resolve(&self, from: &[String], path: &[String]) -> Option<ModulePath> {
        let mut at = from.to_vec();
        for (index, part) in path.iter().enumerate() {
            let child = [&at[..], std::slice::from_ref(part)].concat();
            match part.as_str() {
                "crate" => at.clear(),
                "super" => _ = at.pop(),
                "self" => {}
                _ if self.0.contains_key(&child) => at = child,
                _ => {
                    let Module { uses, exports } = &self.0[&at];
                    let is_its_import = |import: &&ModulePath| import.last() == Some(part) && import[0] != *part;
                    return match exports.iter().chain(uses.iter().filter(|_| index == 0)).find(is_its_import) {
                        Some(import) => self.resolve(&at, &[import, &path[index + 1..]].concat()),
                        None => (index > 0).then_some(at),
                    };
                }
            }
        }
        Some(at)
    }

    /// Each file with each other file that it uses.
    fn imports(&self) -> impl Iterator<Item = (&ModulePath, ModulePath)> {
        let uses = self.0.iter().flat_map(|(from, module)| module.uses.iter().map(move |path| (from, path)));
        uses.filter_map(|(from, path)| Some((from, self.resolve(from, path).filter(|to| to != from)?)))
    }

    fn circles(&self) -> Vec<String> {
        let mut graph = Graph::<String, ()>::new();
        let nodes: BTreeMap<_, _> = self.0.keys().map(|name| (name, graph.add_node(name.join("/")))).collect();
        graph.extend_with_edges(self.imports().map(|(from, to)| (nodes[from], nodes[&to])));
        let circles = tarjan_scc(&graph).into_iter().filter(|files| files.len() > 1);
        circles.map(|files| files.iter().map(|&file| graph[file].as_str()).collect::<Vec<_>>().join(" ")).collect()
    }
}

/// The paths of a `use` tree: `a::{b, c::d}` has `a::b` and `a::c::d`.
fn expanded(tree: &str) -> Vec<ModulePath> {
    let (mut paths, mut prefixes, mut text) = (Vec::new(), vec![String::new()], String::new());
    for character in tree.chars().chain([',']) {
        let whole = format!("{}{}", prefixes[prefixes.len() - 1], text.split_whitespace().next().unwrap_or_default());
        match character {
            '{' => prefixes.push(whole),
            ',' | '}' if !text.trim().is_empty() => {
                paths.push(whole.trim_end_matches("::self").split("::").map(String::from).collect());
            }
            ',' | '}' => {}
            _ => {
                text.push(character);
                continue;
            }
        }
        prefixes.truncate(prefixes.len() - usize::from(character == '}'));
        text.clear();
    }
    paths
}

#[test]
fn each_layer_uses_only_those_below_it() {
    let library = Crate::read("src", "lib");
    let layer = |file: &ModulePath| {
        file.first().map(|top| LAYERS.iter().position(|layer| layer == top).expect("every module is in a layer"))
    };
    let upward: Vec<_> = library.imports().filter(|(from, to)| layer(from) < layer(to)).collect();
    assert!(upward.is_empty(), "{upward:?}");
    assert!(library.imports().any(|(from, to)| from[0] == "learn" && to.join("/") == "parsing/grammar"));
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let crates = [("src", "lib"), ("src/bin/parirala", "main"), ("python/src", "lib"), ("web/engine/src", "lib")];
    let circles: Vec<String> = crates.iter().flat_map(|(root, top)| Crate::read(root, top).circles()).collect();
    assert!(circles.is_empty(), "{}", circles.join("\n"));
}
