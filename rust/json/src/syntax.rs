//! From text to a syntax tree: JSON, with comments and trailing commas.

use std::ops::Range;

use jsonc_parser::ast::Value as Node;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions};

use super::words::narrow;
use super::{Diagnostic, MAX_DEPTH};

/// A parsed file.
pub struct Syntax<'t> {
    /// Always an object.
    pub root: Node<'t>,
    pub comments: Occurrences,
    pub trailing_commas: Occurrences,
}

/// Where something first occurs, and how often.
#[derive(Default)]
pub struct Occurrences {
    pub first: Range<usize>,
    pub count: usize,
}

impl Occurrences {
    fn add(&mut self, span: Range<usize>) {
        if self.count == 0 {
            self.first = span;
        }
        self.count += 1;
    }
}

/// The bytes of the text that `node` covers.
pub fn span(node: &impl Ranged) -> Range<usize> {
    node.start()..node.end()
}

/// Each token and its bytes, up to the first that is malformed.
pub fn tokens(text: &str) -> impl Iterator<Item = (Token<'_>, Range<usize>)> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    std::iter::from_fn(move || {
        let token = scanner.scan().ok()??;
        Some((token, scanner.token_start()..scanner.token_end()))
    })
}

pub fn parse(text: &str) -> Result<Syntax<'_>, Box<Diagnostic>> {
    let refuse = |span, message, fix| Err(Diagnostic::error(text, span, message, fix).into());
    let (comments, trailing_commas) = survey(text)?;
    let options = ParseOptions {
        allow_comments: true,
        allow_trailing_commas: true,
        // Read so that the one value can be refused by name, and the rest loaded.
        allow_non_finite_numbers: true,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_extended_string_escapes: false,
    };
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options);
    match parsed.map_err(|error| explain(text, &error))?.value {
        Some(root @ Node::Object(_)) => Ok(Syntax { root, comments, trailing_commas }),
        Some(other) => refuse(span(&other), "the file is not a JSON object", "start it with `{`"),
        None => refuse(0..0, "the file is empty", "write at least `{}`"),
    }
}

/// Finds comments and trailing commas, and refuses what the parser would go too far into.
fn survey(text: &str) -> Result<(Occurrences, Occurrences), Box<Diagnostic>> {
    let refuse = |span, message, fix| Err(Diagnostic::error(text, span, message, fix).into());
    let (mut comments, mut trailing_commas) = <(Occurrences, Occurrences)>::default();
    let mut depth = 0_usize;
    let mut last_comma = None;
    for (token, span) in tokens(text) {
        match token {
            Token::CommentLine(_) | Token::CommentBlock(_) => {
                comments.add(span);
                continue;
            }
            Token::OpenBrace | Token::OpenBracket if depth == MAX_DEPTH => {
                let fix = "look for brackets that are opened and never closed";
                return refuse(span, "the file is more than 64 levels deep", fix);
            }
            Token::OpenBrace | Token::OpenBracket => depth += 1,
            Token::CloseBrace | Token::CloseBracket => {
                depth = depth.saturating_sub(1);
                if let Some(comma) = last_comma {
                    trailing_commas.add(comma);
                }
            }
            Token::String(_) if text[span.clone()].contains(['\n', '\r']) => {
                return refuse(span, "this text is not closed on its line", "add the missing `\"`");
            }
            _ => {}
        }
        last_comma = (token == Token::Comma).then_some(span);
    }
    Ok((comments, trailing_commas))
}

fn explain(text: &str, error: &ParseError) -> Diagnostic {
    use ParseErrorKind as Kind;
    let span = span(&error.range());
    let (before, rest) = text.split_at(text.floor_char_boundary(span.start));
    let is_digit = |c: char| c.is_ascii_digit();
    let in_number = before.strip_suffix(',').is_some_and(|before| before.ends_with(is_digit));
    let (message, fix) = match error.kind() {
        _ if in_number && rest.starts_with(is_digit) => (
            Some("a number has a comma in it, which could mark decimals or thousands"),
            "write decimals with a point, as in 1.5, and thousands with nothing, as in 1500",
        ),
        _ if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|mark| rest.starts_with(mark)) => {
            (Some("a merge conflict is not resolved"), "keep one side, and remove the markers")
        }
        _ if rest.starts_with(['“', '”', '„', '‘', '’']) => {
            (Some("this is a typographic quote"), "use a straight `\"`")
        }
        _ if rest.starts_with("```") => (Some("this is a Markdown code fence"), "remove its line"),
        _ if rest.starts_with(|character| narrow(character) != character) => {
            (Some("this is a full-width character"), "type it again with the input method off")
        }
        _ if rest.starts_with('#') => (Some("`#` does not start a comment"), "use `//`"),
        Kind::ExpectedComma if rest.starts_with(is_digit) && before.ends_with('0') => {
            (Some("a number starts with a needless 0"), "remove the 0")
        }
        Kind::ExpectedComma => (Some("a comma is missing"), "add `,` here"),
        Kind::UnterminatedObject => (Some("this `{` is never closed"), "add the missing `}`"),
        Kind::UnterminatedArray => (Some("this `[` is never closed"), "add the missing `]`"),
        Kind::UnterminatedCommentBlock => (Some("this `/*` is never closed"), "add `*/`"),
        Kind::MultipleRootJsonValues => (
            Some("there is more after the file's closing `}`"),
            "remove it, or look above for one `}` too many",
        ),
        Kind::ExpectedStringObjectProperty => (Some("a key has no quotes"), "put it in `\"`"),
        Kind::SingleQuotedStringsNotAllowed => (None, "use `\"`"),
        Kind::BareDecimalPointNumbersNotAllowed => (None, "write a digit on each side, as in 0.5"),
        Kind::HexadecimalNumbersNotAllowed | Kind::UnaryPlusNumbersNotAllowed => {
            (None, "write a plain decimal number")
        }
        Kind::String(_) => {
            (None, "close the text with `\"`, and write a backslash in it as `\\\\`")
        }
        _ if rest.starts_with(char::is_alphabetic) => (
            Some("a word has no quotes"),
            "put text in `\"`, and write true, false and null in lower case",
        ),
        _ => (None, "check the commas, colons, quotes and brackets here and just before"),
    };
    let message = message.map_or_else(|| error.kind().to_string().to_lowercase(), String::from);
    Diagnostic::error(text, span, &format!("not valid JSON: {message}"), fix)
}
