//! Transcripts of speech. Each reader gives an utterance as one record of the spoken words, with its speaker and times.

pub mod chat;
pub mod elan;
pub mod praat;
pub mod speech;
pub mod subtitles;
mod tier_choice;
mod tiers;
pub mod turns;
