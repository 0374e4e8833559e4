//! Flags whose value is one of a library enum's names.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::{EnumMessage, VariantArray};

/// Parses a variant's name, which is the last of its spellings. The others are aliases, and its doc comment is its help.
pub fn choice<T: VariantArray + EnumMessage + Copy + Send + Sync>() -> impl TypedValueParser<Value = T> {
    choice_among(T::VARIANTS)
}

/// The same, for only some of the variants.
pub fn choice_among<T: EnumMessage + Copy + Send + Sync>(variants: &'static [T]) -> impl TypedValueParser<Value = T> {
    let value = |variant: &T| {
        let (name, aliases) = variant.get_serializations().split_last().expect("a variant has a name");
        let help = variant.get_documentation().unwrap_or_default().trim_end_matches('.');
        PossibleValue::new(name).aliases(aliases).help(help)
    };
    PossibleValuesParser::new(variants.iter().map(value)).map(move |name| {
        *variants.iter().find(|variant| value(variant).matches(&name, true)).expect("the name was checked")
    })
}
