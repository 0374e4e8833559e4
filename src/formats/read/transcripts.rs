//! Transcripts of speech. Each reader gives an utterance as one record of the spoken words, with its speaker and times.

pub(super) mod chat;
pub(super) mod elan;
pub(super) mod praat;
pub(super) mod speech;
pub(super) mod subtitles;
mod tier_choice;
mod tiers;
pub(super) mod turns;
