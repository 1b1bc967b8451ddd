//! The command line, run as a user runs it.

mod advice;
mod assets;
mod fairness;
mod links;
mod moves;
mod report;
mod rigs;
mod seed;
mod simulate;
mod stats;
mod validate;

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

/// A scratch folder to run in.
struct Folder(TempDir);

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// One that holds `content` as `t.json`.
    fn with_table(content: impl ToString) -> Self {
        let folder = Self::new();
        folder.write("t.json", content.to_string());
        folder
    }

    fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Writes `e/ID.tres`, with `lines` after its id.
    fn write_enemy(&self, id: &str, lines: &str) {
        let text = format!("[gd_resource format=3]\n\n[resource]\nid = \"{id}\"\n{lines}\n");
        self.write(&format!("e/{id}.tres"), text);
    }

    fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.0.path().join(file)).unwrap()
    }

    fn read_json(&self, file: &str) -> Value {
        serde_json::from_slice(&self.read(file)).unwrap()
    }

    /// Runs `call`, in which `ROOT` is the repository.
    fn run(&self, call: &str) -> Run {
        let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
        let output = Command::new(env!("CARGO_BIN_EXE_enemy-attacks"))
            .args(call.split_whitespace().map(|word| word.replace("ROOT", root)))
            .env_remove("CLICOLOR_FORCE")
            .current_dir(&self.0)
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Folder {
    /// Checks all that `validate` finds. Each of `expected` is the start of a finding, written
    /// `severity path`, then after ` ~ ` some words of its message and its fix.
    #[track_caller]
    fn finds(&self, options: &str, expected: &[&str]) {
        let run = self.run(&format!("validate t.json --json {options}"));
        let status = i32::from(expected.iter().any(|it| it.starts_with("error")));
        let report = run.exits(status).json();
        let line = |it: &Value| {
            let [severity, path, message, fix] =
                ["severity", "path", "message", "fix"].map(|key| it[key].as_str().unwrap());
            format!("{severity} {}: {message}; {fix}", path.replace("enemies.x.", ""))
        };
        let found: Vec<_> = report["diagnostics"].as_array().unwrap().iter().map(line).collect();
        let fits = |(found, expected): (&String, &&str)| {
            let (start, words) = expected.split_once(" ~ ").unwrap();
            found.starts_with(&format!("{start}:")) && found.contains(words)
        };
        assert!(
            found.len() == expected.len() && found.iter().zip(expected).all(fits),
            "{found:#?}"
        );
    }
}

/// A folder whose table has the one enemy `x`, of the baseline archetype.
fn enemy(entry: Value) -> Folder {
    let mut whole = json!({ "archetype": "simple_melee" });
    whole.as_object_mut().unwrap().extend(entry.as_object().unwrap().clone());
    Folder::with_table(format!("{:#}", json!({ "enemies": { "x": whole } })))
}

impl Run {
    #[track_caller]
    fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn prints(self, words: &str) -> Self {
        assert!(self.out.contains(words), "{}", self.out);
        self
    }

    #[track_caller]
    fn complains(self, words: &str) -> Self {
        assert!(self.err.contains(words), "{}", self.err);
        self
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.out).expect(&self.err)
    }
}

#[test]
fn a_wrong_call_exits_with_2_and_says_why() {
    let folder = Folder::with_table(r#"{ "enemies": { "wolf": {} } }"#);
    folder.write("2d.json", r#"{ "logics": {} }"#);
    for (call, words) in [
        ("", "Usage"),
        ("validate missing.json", "cannot read missing.json"),
        ("validate t.json --enemies nowhere", "cannot read nowhere"),
        ("validate t.json --enemies .", "holds no .tres file"),
        ("validate 2d.json --rigs .", "for a 3D table"),
        ("seed t.json", "--enemies"),
        ("seed 2d.json --enemies .", "is a 2D table"),
        ("report t.json wolv", "did you mean \"wolf\""),
        ("report t.json --difficulty easy", "normal, hard, super-hard"),
        ("simulate t.json wolf --seconds NaN", "a number from 0"),
        ("simulate t.json wolf --player coward", "still, dodger, kiter"),
    ] {
        assert_eq!(folder.run(call).exits(2).complains(words).out, "");
    }
}

#[test]
fn text_from_a_file_commands_no_terminal() {
    let evil = r"\u001b[2J\u009b\u202e\r\n";
    let folder = Folder::with_table(
        r#"{ "archetypes": { "@": {} }, "enemies": { "@": {}, "x": {
            "archetype": "@", "@": 1, "parts": { "@": {} }, "phases": [{ "id": "@" }],
            "attacks": [{ "id": "@", "clip": "@", "tech": "@", "next": [{ "attack": "@" }],
            "events": [{ "cue": "@" }, { "summon": { "scene": "@" } }] }] } } }"#
            .replace('@', evil),
    );
    folder.write("r.json", r#"{ "x": { "@": 1 }, "@": { "@": 1 } }"#.replace('@', evil));
    folder
        .write("e/x.tres", format!("[gd_resource]\n[resource]\nid = \"{evil}y\"\nis_boss = true"));
    for call in [
        "validate t.json --rigs r.json",
        "validate t.json --json",
        "report t.json --rigs r.json",
        "report t.json --json",
        "report t.json nobody",
        "simulate t.json x --rigs r.json",
        "simulate t.json x --json",
        "rigs r.json",
        "rigs r.json --json",
        "seed t.json --enemies e",
    ] {
        let Run { out, err, .. } = folder.run(call);
        assert!(format!("{out}{err}").contains(r"\u001b[2J"), "{call}: {out}{err}");
        assert!(!(out + &err).contains(['\u{1b}', '\u{9b}', '\u{202e}', '\r']), "{call}");
    }
}
