//! The project's own data is whole: the table, the `.tres` files and the generated rigs agree.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use enemy_attacks_core::Stats;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::table::{Kind, Table};
use serde_json::{Value, json};

const TABLE: &str = "data/enemy_attacks.json";
const ENEMIES: &str = "data/enemies";
const MODELS: &str = "godot_project/models";

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn run(arguments: &[&str]) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_enemy-attacks"));
    let output = command.current_dir(root()).args(arguments).arg("--json").output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

fn table_json() -> Value {
    serde_json::from_slice(&fs::read(root().join(TABLE)).unwrap()).unwrap()
}

/// What is wrong with `table`, as the table of the bestiary's enemies and rigs.
fn faults(table: &Value) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.json");
    fs::write(&path, table.to_string()).unwrap();
    let report = run(&["validate", path.to_str().unwrap(), "--enemies", ENEMIES, "--rigs", MODELS]);
    let findings = report["diagnostics"].as_array().unwrap().iter();
    findings.map(|it| format!("{}: {}", it["path"], it["message"])).collect()
}

/// Checks that a change to the wolf's entry is a fault, and that the fault mentions `word`.
fn assert_wolf_is_refused(word: &str, spoil: impl FnOnce(&mut Value)) {
    let mut table = table_json();
    spoil(&mut table["enemies"]["wolf"]);
    let faults = faults(&table);
    assert!(faults.iter().any(|it| it.contains("wolf") && it.contains(word)), "{faults:#?}");
}

/// The table, and each of its enemies with the model that its `.tres` names and that model's clips.
fn bestiary() -> (Table, Vec<Kit>) {
    let table = Table::parse(table_json().to_string().as_bytes()).value.unwrap();
    let rigs: BTreeMap<String, BTreeMap<String, f64>> =
        serde_json::from_value(run(&["rigs", MODELS])).unwrap();
    let kit = |id: &String| {
        let tres = fs::read_to_string(root().join(format!("{ENEMIES}/{id}.tres")));
        let tres = tres.unwrap_or_else(|error| panic!("{id}.tres: {error}"));
        let model = tres.lines().find_map(|line| line.strip_prefix("model_id = "));
        let model_id = model.unwrap_or_default().trim_matches('"').to_owned();
        let clips = rigs.get(&model_id).unwrap_or_else(|| panic!("{id} has no rig"));
        let stats = Stats { id: id.clone(), model_id, ..Stats::default() };
        Kit::new(&table, stats, Rig::new(clips.clone()))
    };
    let kits = table.enemies.keys().map(kit).collect();
    (table, kits)
}

/// Every token that the enemy's preset plays, given the rules that its entry switches on.
fn preset_tokens(kit: &Kit) -> Vec<String> {
    let (preset, fsm) = (kit.preset(), &kit.entry().fsm);
    let parts = [
        (true, json!({ "display_clip": preset.display_clip })),
        (true, json!(preset.telegraph)),
        (true, json!(preset.disguise)),
        (true, json!(preset.slumber)),
        (true, json!(preset.relocate)),
        (true, json!(preset.berserk)),
        (fsm.hops, json!(preset.hop)),
        (fsm.plays_dead, json!(preset.play_dead)),
        (fsm.warps, json!(preset.warp)),
        (fsm.burrows, json!(preset.burrow)),
        (fsm.backsteps, json!(preset.backstep)),
    ];
    let used = parts.iter().filter(|(is_on, _)| *is_on).filter_map(|(_, part)| part.as_object());
    let modes = used.flatten().filter(|(key, _)| key.ends_with("clip"));
    let poses = json!(preset.clips);
    let is_played = |pose: &str| !(kit.is_rooted() && matches!(pose, "walk" | "run"));
    let poses = poses.as_object().unwrap().iter().filter(|(pose, _)| is_played(pose));
    modes.chain(poses).filter_map(|(_, token)| Some(token.as_str()?.to_owned())).collect()
}

#[test]
fn the_bestiary_has_no_fault() {
    assert_eq!(faults(&table_json()), Vec::<String>::new());
}

#[test]
fn an_enemy_with_no_known_archetype_is_a_fault() {
    assert_wolf_is_refused("werewolf", |wolf| wolf["archetype"] = json!("werewolf"));
    assert_wolf_is_refused("archetype", |wolf| {
        wolf.as_object_mut().unwrap().remove("archetype");
    });
}

#[test]
fn an_enemy_with_no_attack_is_a_fault() {
    assert_wolf_is_refused("no attack", |wolf| wolf["attacks"] = json!([]));
}

#[test]
fn an_attack_clip_that_the_rig_lacks_is_a_fault() {
    assert_wolf_is_refused("howl", |wolf| wolf["attacks"][0]["clip"] = json!("howl"));
}

#[test]
fn every_archetype_but_the_general_ones_and_every_unique_has_an_enemy() {
    let (table, kits) = bestiary();
    let is_general = |name: &str| Table::general_presets().any(|it| it == name);
    for (name, preset) in table.archetypes.iter().filter(|(name, _)| !is_general(name)) {
        let is_used = |kit: &Kit| kit.entry().archetype == *name || kit.preset() == preset;
        assert!(kits.iter().any(is_used), "no enemy is a {name}");
    }
}

#[test]
fn every_token_of_a_preset_resolves() {
    for kit in bestiary().1 {
        for token in preset_tokens(&kit) {
            assert!(kit.clip(&token).is_some(), "{} has no clip for {token}", kit.stats().id);
        }
    }
}

#[test]
fn clip_notes_cover_every_attack_and_name_only_real_clips() {
    for kit in bestiary().1 {
        let (id, entry) = (&kit.stats().id, kit.entry());
        for token in entry.attacks.iter().flat_map(|attack| attack.clip_tokens()) {
            assert!(entry.clip_notes.contains_key(&token), "{id} has no note on {token}");
        }
        for token in entry.clip_notes.keys() {
            assert!(kit.rig().names().contains(token), "{id} has a note on {token}, but no clip");
        }
    }
}

#[test]
fn every_kind_and_every_opt_in_rule_is_used() {
    let (table, _) = bestiary();
    let attacks = table.enemies.values().flat_map(|entry| &entry.attacks);
    let kinds: BTreeSet<_> = attacks.map(|attack| attack.kind.name()).collect();
    for kind in [Kind::MeleeArc, Kind::Projectile, Kind::Lob, Kind::Charge, Kind::Lunge, Kind::Leap]
    {
        assert!(kinds.contains(kind.name()), "no enemy has a {}", kind.name());
    }
    for rule in ["hops", "plays_dead", "warps", "burrows", "backsteps"] {
        let is_on = table.enemies.values().any(|entry| json!(entry.fsm)[rule] == true);
        assert!(is_on, "no enemy switches on {rule}");
    }
}
