//! The table loader, and every use of a table that loads.

#![no_main]

use std::sync::Arc;

use parirala::bracket::Threshold;
use parirala::table::{Measure, Table, TagSet};
use parirala::table_views::{Filter, View, compare};
use parirala::write::ResultFormat;
use parirala::{Brackets, Options, Parser};
use strum::VariantArray;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(table) = Table::from_json(bytes) else { return };
    assert_eq!(Table::from_json(table.to_json().as_bytes()).unwrap().to_json(), table.to_json());
    if let Ok(view) = View::new(&table, &Filter::default(), Measure::Pmi, Threshold::default()) {
        ResultFormat::VARIANTS.iter().for_each(|&format| drop(view.written(format, true)));
    }
    let _ = (
        table.clone().merge(&table),
        Filter::default().fold(table.clone(), TagSet::Thesis),
        compare(&table, &table, &Filter::default()),
    );
    let table = Some(Arc::new(table));
    for brackets in [Brackets::Grammar, Brackets::Table, Brackets::Thesis(Threshold::default())] {
        let parser = Parser::new(Options { table: table.clone(), brackets, ..Options::default() });
        let _ = parser.and_then(|parser| parser.parse("Late na ako sa meeting"));
    }
});
