//! A colour for each language.

use crate::Name;
use crate::sentence::tags::{MIXED, OTHER};

/// From Okabe and Ito's set, which stays distinct under the common kinds of colour blindness, with an indigo.
const COLOURS: [&str; 6] = ["#009e73", "#d55e00", "#0072b2", "#e69f00", "#56b4e9", "#332288"];
/// Two colours of one family, such as blue and indigo, are hard to tell apart in a thin band.
const IS_WARM: [bool; COLOURS.len()] = [false, true, false, true, false, false];
const MIXED_COLOUR: &str = "#cc79a7";
const OTHER_COLOUR: &str = "#999999";

/// Gives each language a colour of its own. Keep one palette for a whole page.
#[derive(Debug, Clone, Default)]
pub struct Palette {
    owners: [Option<Name>; COLOURS.len()],
}

impl Palette {
    /// The colour of `language` as `#rrggbb`.
    ///
    /// The code picks the colour, so that it is the same from one picture to the next. If another language has it,
    /// the next free one is taken, and the first two languages get a warm and a cool one. From the seventh language on, colours are shared.
    pub fn colour(&mut self, language: &str) -> &'static str {
        match language {
            MIXED => return MIXED_COLOUR,
            OTHER => return OTHER_COLOUR,
            _ => {}
        }
        let preferred = language.bytes().map(usize::from).sum::<usize>();
        if let Some(own) = self.owners.iter().position(|owner| owner.as_deref() == Some(language)) {
            return COLOURS[own];
        }
        let taken: Vec<_> =
            self.owners.iter().zip(IS_WARM).filter(|(owner, _)| owner.is_some()).map(|(_, warm)| warm).collect();
        let slots = (preferred..preferred + COLOURS.len()).map(|slot| slot % COLOURS.len());
        let mut slots = slots.filter(|&slot| taken != [IS_WARM[slot]]);
        let own = slots.find(|&slot| *self.owners[slot].get_or_insert_with(|| language.into()) == language);
        COLOURS[own.unwrap_or(preferred % COLOURS.len())]
    }

    /// The colour of a word, which may have no language.
    pub fn word_colour(&mut self, word: &crate::Word) -> &'static str {
        self.colour(word.lang.as_deref().unwrap_or(OTHER))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn six_languages_keep_six_colours() {
        let languages = ["tl", "tr", "nl", "en", "fy", "de"];
        let mut palette = Palette::default();
        let mut colours = languages.map(|language| palette.colour(language));
        palette.colour("es");
        assert_eq!(colours, languages.map(|language| palette.colour(language)));
        colours.sort_unstable();
        assert!(colours.windows(2).all(|pair| pair[0] != pair[1]), "{colours:?}");
    }

    #[test]
    fn a_pair_is_never_two_blues() {
        let mut palette = Palette::default();
        assert_eq!([palette.colour("cym"), palette.colour("eng")], ["#332288", "#e69f00"]);
    }

    #[test]
    fn the_order_of_meeting_does_not_swap_a_pair() {
        let (mut first, mut second) = (Palette::default(), Palette::default());
        let (tagalog, english) = (first.colour("tl"), first.colour("en"));
        assert_eq!((second.colour("en"), second.colour("tl")), (english, tagalog));
    }
}
