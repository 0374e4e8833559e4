//! Weighted graphs in Graphviz's DOT language.

use petgraph::dot::{Config, Dot};
use petgraph::graph::{DiGraph, EdgeReference};
use rustc_hash::FxHashMap;

use crate::formats::draw::Palette;
use crate::formats::escape::dot_text;

const WIDEST_PEN: f64 = 5.0;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Node<'a> {
    pub name: String,
    /// Gives the node its colour.
    pub lang: Option<&'a str>,
}

pub(crate) struct Edge<'a> {
    pub from: Node<'a>,
    pub to: Node<'a>,
    pub label: String,
    /// Gives the arrow its width.
    pub weight: f64,
    pub is_dashed: bool,
}

pub(crate) fn to_dot<'a>(edges: impl Iterator<Item = Edge<'a>>) -> String {
    let edges: Vec<_> = edges.collect();
    let heaviest = edges.iter().map(|edge| edge.weight).fold(1.0, f64::max);
    // The weights of nodes and edges are their DOT attributes.
    let mut graph = DiGraph::<String, String>::new();
    let mut indices = FxHashMap::default();
    let mut palette = Palette::default();
    for edge in &edges {
        let [from, to] = [&edge.from, &edge.to].map(|node| {
            *indices.entry(node).or_insert_with(|| {
                let look = match node.lang {
                    Some(lang) => format!("color=\"{}\" penwidth=2", palette.colour(lang)),
                    None => "shape=box".to_owned(),
                };
                graph.add_node(format!("label=\"{}\" {look}", dot_text(&node.name)))
            })
        });
        let width = (WIDEST_PEN * (edge.weight / heaviest).sqrt()).max(0.5);
        let style = if edge.is_dashed { " style=dashed" } else { "" };
        graph.add_edge(
            from,
            to,
            format!("label=\"{}\" penwidth={width:.1} color=gray45{style}", dot_text(&edge.label)),
        );
    }
    let config = [Config::NodeNoLabel, Config::EdgeNoLabel];
    let of_edge = |_, edge: EdgeReference<'_, String>| edge.weight().clone();
    Dot::with_attr_getters(&graph, &config, &of_edge, &|_, (_, attributes)| attributes.clone()).to_string()
}
