//! The text of a trace.

use std::fmt::{Display, Write};

/// Ticks between the lines about a body that does nothing new but move.
const SAMPLE_TICKS: u32 = 10;

pub struct Trace {
    pub name: String,
    pub text: String,
    pub tick: u32,
    /// The last summary of each body.
    summaries: Vec<(String, u32)>,
}

impl Trace {
    pub fn new(name: String) -> Self {
        Self { name, text: String::new(), tick: 0, summaries: Vec::new() }
    }

    pub fn line(&mut self, who: impl Display, what: impl Display) {
        writeln!(self.text, "{} {who} {what}", self.tick).unwrap();
    }

    pub fn is_sampled(&self) -> bool {
        self.tick.is_multiple_of(SAMPLE_TICKS)
    }

    /// Writes a line about enemy `number` if its `summary` has changed, if a clip has started
    /// (`take` has changed), or if a sample is due.
    pub fn body(&mut self, number: usize, summary: String, take: u32, place: impl Fn() -> String) {
        self.summaries.resize(self.summaries.len().max(number + 1), Default::default());
        let (last, last_take) = &self.summaries[number];
        let start = if *last_take == take { "" } else { " (clip starts)" };
        if self.is_sampled() || *last != summary || *last_take != take {
            self.line(format_args!("e{number}"), format_args!("{summary} {}{start}", place()));
            self.summaries[number] = (summary, take);
        }
    }
}

/// To two decimals. The odd offset keeps round numbers such as 0.125 away from the boundary, where
/// the order of a sum would decide.
pub fn rounded(value: f64) -> f64 {
    (value * 100.0 + 0.463_71).floor() / 100.0
}

pub fn point<const N: usize>(vector: impl Into<[f64; N]>) -> String {
    format!("{:?}", vector.into().map(rounded))
}
