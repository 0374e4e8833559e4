//! How large a sentence may be.

use crate::error::{Error, Result};

/// The most words that one sentence may have.
pub(crate) const MAX_WORDS: usize = 100_000;
/// The most phrases that one tree in a file may have, and so the deepest that they may nest.
pub(crate) const MAX_PHRASES: usize = 300_000;

/// Refuses a sentence of more than [`MAX_WORDS`] words.
pub(crate) fn check_length(words: usize) -> Result<()> {
    if words > MAX_WORDS {
        return Err(Error::too_large(format!("the sentence has more than {MAX_WORDS} words, which is the limit")));
    }
    Ok(())
}

/// Refuses a tree of more than [`MAX_PHRASES`] phrases.
pub(crate) fn check_phrases(phrases: usize) -> Result<()> {
    if phrases > MAX_PHRASES {
        return Err(Error::too_large(format!("the tree has more than {MAX_PHRASES} phrases, which is the limit")));
    }
    Ok(())
}
