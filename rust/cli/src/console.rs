//! All that is printed goes through here, so that no text from a file can command the terminal.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::path::Path;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use enemy_attacks_core::json::{Diagnostic, Loaded, Severity, printable};
use serde::Serialize;

/// Why a command stopped.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    WrongCall(String),
    #[error("{0}")]
    Data(String),
    #[error("{0}")]
    OutOfTime(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

pub type Outcome<T = ()> = Result<T, Failure>;

/// A diagnostic, and the file that it is about.
#[derive(Serialize)]
pub struct Finding {
    file: String,
    #[serde(flatten)]
    diagnostic: Diagnostic,
}

/// Standard output, and the findings that are still to be shown on standard error.
pub struct Console {
    out: BufWriter<Stdout>,
    findings: Vec<Finding>,
    errors: usize,
}

impl Default for Console {
    fn default() -> Self {
        Self { out: BufWriter::new(io::stdout()), findings: Vec::new(), errors: 0 }
    }
}

impl Console {
    pub fn line(&mut self, text: impl Display) -> Outcome {
        Ok(writeln!(self.out, "{}", printable(text.to_string().trim_end()))?)
    }

    pub fn json(&mut self, value: &impl Serialize) -> Outcome {
        let text = serde_json::to_string_pretty(value).map_err(io::Error::from)?;
        text.lines().try_for_each(|line| self.line(line))
    }

    /// Tells of something that is neither a result nor a fault.
    pub fn note(&mut self, text: impl Display) {
        tell(&format!("note: {}", printable(&text.to_string())));
    }

    /// Keeps what is wrong with `file`, and hands back what was sound.
    pub fn record<T>(&mut self, file: &Path, loaded: Loaded<T>) -> Option<T> {
        for diagnostic in loaded.diagnostics {
            self.errors += usize::from(diagnostic.severity == Severity::Error);
            self.findings.push(Finding { file: file.display().to_string(), diagnostic });
        }
        loaded.value
    }

    pub fn error(&mut self, file: &Path, diagnostic: Diagnostic) {
        self.record::<()>(file, diagnostic.into());
    }

    /// Counts a fault that the command tells of in its own result.
    pub fn count_error(&mut self) {
        self.errors += 1;
    }

    /// How many errors have been recorded.
    pub fn errors(&self) -> usize {
        self.errors
    }

    /// The findings so far, for a command whose result they are.
    pub fn take_findings(&mut self) -> Vec<Finding> {
        std::mem::take(&mut self.findings)
    }

    pub fn finding(&mut self, finding: &Finding) -> Outcome {
        self.out.flush()?;
        Ok(writeln!(anstream::stdout(), "{}\n", finding.render())?)
    }

    pub fn finish(mut self, outcome: Outcome) -> ExitCode {
        let flushed = self.out.flush();
        self.findings.iter().for_each(|finding| tell(&(finding.render() + "\n")));
        let by_findings = ExitCode::from(u8::from(self.errors > 0));
        match outcome.and(flushed.map_err(Failure::from)) {
            Ok(()) => by_findings,
            // The reader, such as `head`, has seen enough.
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => by_findings,
            Err(failure) => {
                tell(&format!("error: {}", printable(&failure.to_string())));
                ExitCode::from(match failure {
                    Failure::Data(_) => 1,
                    Failure::OutOfTime(_) => 3,
                    _ => 2,
                })
            }
        }
    }
}

fn tell(text: &str) {
    // There is nowhere left to say that this failed.
    let _ = writeln!(anstream::stderr(), "{text}");
}

impl Finding {
    fn render(&self) -> String {
        let Diagnostic { severity, message, fix, path, line, column, excerpt, .. } =
            &self.diagnostic;
        let level = if *severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(message));
        if !excerpt.text.is_empty() {
            let mark = AnnotationKind::Primary.span(excerpt.span.clone()).label(path.to_string());
            group =
                group.element(Snippet::source(&excerpt.text).line_start(*line).annotation(mark));
        }
        let body = group.element(Level::HELP.with_name("fix").message(fix));
        // The renderer's own heading would count the column in the excerpt, which may be cropped.
        format!("{}:{line}:{column}: {}", printable(&self.file), Renderer::styled().render(&[body]))
    }
}

/// `count` and its noun: "1 error", "2 errors".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
