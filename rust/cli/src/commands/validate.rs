use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::PathBuf;

use enemy_attacks_core::Assets;
use enemy_attacks_core::boss::Bosses;
use enemy_attacks_core::patrol::Logics;
use enemy_attacks_core::table::Table;
use serde_json::json;

use crate::console::{Console, Failure, Outcome, counted};
use crate::input::{self, Bones, Project, RosterArgs};

/// Reports every fault of a 3D, 2D or boss table, each with its line and its fix.
#[derive(clap::Args)]
pub struct Args {
    /// The table, such as data/enemy_attacks.json or data/enemy_logics.json
    table: PathBuf,
    #[command(flatten)]
    roster: RosterArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let bytes = input::read(&args.table)?;
    let contents = if input::is_2d(&bytes) {
        if args.roster.is_given() {
            return Err(Failure::WrongCall("--enemies and --rigs are for a 3D table".into()));
        }
        let logics = console.record(&args.table, Logics::validate(&bytes));
        logics.map(|_| "a 2D table".to_owned())
    } else if input::is_of_bosses(&bytes) {
        let (roster, _) = args.roster.read(console)?;
        console.record(&args.table, Bosses::validate(&bytes, &roster)).map(|file| {
            let attacks = file.bosses.values().map(|boss| boss.entry.rows.len()).sum();
            let bosses = counted(file.bosses.len(), "boss", "bosses");
            format!("{bosses}, {}", counted(attacks, "attack", "attacks"))
        })
    } else {
        let (roster, bones) = args.roster.read(console)?;
        let files = Files { bones, project: args.roster.project(&args.table), ..Files::default() };
        let table = console.record(&args.table, Table::validate_with(&bytes, &roster, &files));
        files.unchecked.take().iter().for_each(|what| console.note(what));
        table.map(|table| {
            let attacks = table.enemies.values().map(|entry| entry.attacks.len()).sum();
            let enemies = counted(table.enemies.len(), "enemy", "enemies");
            format!("{enemies}, {}", counted(attacks, "attack", "attacks"))
        })
    };

    let findings = console.take_findings();
    let (errors, warnings) = (console.errors(), findings.len() - console.errors());
    if args.json {
        return console
            .json(&json!({ "errors": errors, "warnings": warnings, "diagnostics": findings }));
    }
    findings.iter().try_for_each(|finding| console.finding(finding))?;
    console.line(format_args!(
        "{}: {}; {}, {}",
        args.table.display(),
        contents.as_deref().unwrap_or("not read"),
        counted(errors, "error", "errors"),
        counted(warnings, "warning", "warnings"),
    ))
}

#[derive(Default)]
struct Files {
    bones: Bones,
    project: Option<Project>,
    /// What was asked and could not be told.
    unchecked: RefCell<BTreeSet<&'static str>>,
}

impl Assets for Files {
    fn bones(&self, model: &str) -> Option<&BTreeSet<String>> {
        let note = "bones are not checked: give --rigs the models, since its JSON has only clips";
        let bones = self.bones.get(model);
        self.unchecked.borrow_mut().extend(bones.is_none().then_some(note));
        bones
    }

    fn fix_for_scene(&self, scene: &str) -> Option<String> {
        let note = "scenes are not checked: no project.godot is in a folder above these files";
        self.unchecked.borrow_mut().extend(self.project.is_none().then_some(note));
        self.project.as_ref()?.fix_for_scene(scene)
    }
}
