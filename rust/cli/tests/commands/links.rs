//! Faults between the parts of a table. Each is told once, at its line, and the rest loads.

use serde_json::{Value, json};

use crate::{Folder, enemy};

/// The first enemy of the report.
fn loaded(folder: &Folder) -> Value {
    folder.run("report t.json --json --difficulty normal").json()["enemies"][0].take()
}

fn then(attack: &str) -> Value {
    json!([{ "attack": attack }])
}

#[test]
fn a_follow_up_that_names_no_attack_is_dropped() {
    let folder = Folder::with_table(
        r#"{ "enemies": { "x": { "archetype": "bruiser", "attacks": [
            { "id": "cut", "next": [
                { "attack": "chopp", "chance": 0.5 },
                { "attack": "chop" } ] },
            { "id": "chop" } ] },
          "y": { "extends": "x" } } }"#,
    );
    let error = "error attacks[0].next[0].attack ~ \"chopp\": the follow-up is dropped; did you mean \"chop\"?";
    folder.finds("", &[error]);
    folder.run("validate t.json").prints("t.json:3:29: error").prints("2 enemies, 4 attacks");
    for id in ["x", "y"] {
        folder.run(&format!("simulate t.json {id}")).exits(1).prints("attack=chop combo=2");
    }
}

#[test]
fn a_reaction_a_phase_or_a_part_that_names_no_attack_does_without() {
    let folder = enemy(json!({
        "reactions": [{ "on": "hurt", "attack": "kik" }, { "on": "hurt", "attack": "kick" }],
        "parts": { "tail": { "health": 5, "on_break": "wail" } },
        "phases": [{ "id": "calm" }, { "id": "mad", "hp_frac": 0.5, "enter": "roar" }],
        "attacks": [{ "id": "kick", "phases": ["calm", "madd"], "when": { "part_intact": "tale" } }],
    }));
    folder.finds(
        "",
        &[
            "error reactions[0].attack ~ the reaction is dropped; did you mean \"kick\"?",
            "error parts.tail.on_break ~ nothing follows the break; use one of \"kick\"",
            "error phases[1].enter ~ the phase begins without it; use one of \"kick\"",
            "error attacks[0].phases[1] ~ did you mean \"mad\"?",
            "error attacks[0].when.part_intact ~ it counts as never broken; ",
        ],
    );
    let x = loaded(&folder);
    assert_eq!(x["attacks"][0]["started_by"], json!([{ "reaction": "hurt" }]));
    assert_eq!(x["phases"][1]["id"], "mad");
}

#[test]
fn a_follow_up_with_no_name_says_so() {
    let folder = enemy(json!({ "attacks": [{ "next": [{ "chance": 0.5 }] }] }));
    folder.finds("", &["error attacks[0].next[0].attack ~ this names no attack"]);
}

#[test]
fn each_combo_that_can_never_end_is_one_warning_and_is_cut_off() {
    let link = |id, next| json!({ "id": id, "next": then(next) });
    let folder = enemy(json!({ "attacks": [link("a", "b"), link("b", "a"), link("c", "c")] }));
    let [a, c] = [0, 2].map(|row| format!("warning attacks[{row}].next ~ can never end by itself"));
    folder.finds("", &[&a, &c]);
    let run = folder.run("simulate t.json x").exits(0).complains("never end").prints("combo=16");
    assert!(!run.out.contains("combo=17"));
}

#[test]
fn a_combo_may_end_by_a_chance_a_condition_a_cooldown_or_an_earlier_branch() {
    let check = |mut a: Value, next: Value, expected: &[&str]| {
        (a["id"], a["next"]) = ("a".into(), next);
        enemy(json!({ "attacks": [a, { "id": "b" }] })).finds("", expected);
    };
    check(json!({}), json!([{ "attack": "a", "chance": 0.9 }]), &[]);
    check(json!({}), json!([{ "attack": "a", "when": { "max_in_a_row": 3 } }]), &[]);
    check(json!({ "cooldown": 4 }), then("a"), &[]);
    check(
        json!({}),
        json!([{ "attack": "a" }, { "attack": "b", "chance": 0.1, "at_frac": 0.9 }]),
        &[],
    );
    check(
        json!({}),
        json!([{ "attack": "a" }, { "attack": "b" }]),
        &["warning attacks[0].next ~ never end", "warning attacks[0].next[1] ~ never tested"],
    );
}

#[test]
fn an_event_outside_its_clip_is_dropped_alone() {
    for (mut event, error) in [
        (json!({ "at": 1.4 }), "at ~ 1.4 is above the most allowed, 1"),
        (json!({ "at": -0.1 }), "at ~ negative"),
        (json!({ "at": 0.5, "until": 2 }), "until ~ 2 is above the most allowed, 1"),
        (json!({ "at": 0.5, "until": 0.4 }), "at ~ above until 0.4: the event is dropped"),
        (json!({ "clip": "raer" }), "clip ~ the event is dropped; did you mean \"rear\"?"),
    ] {
        event["cue"] = "lost".into();
        let events =
            json!([{ "at": 0.1, "cue": "first" }, event, { "clip": "rear", "cue": "last" }]);
        let x = json!({ "archetype": "bruiser", "attacks": [{ "windup_clips": ["rear"], "events": events }] });
        let folder = Folder::with_table(json!({ "enemies": { "x": x, "y": { "extends": "x" } } }));
        folder.finds("", &[&format!("error attacks[0].events[1].{error}")]);
        for id in ["x", "y"] {
            let run = folder.run(&format!("simulate t.json {id}")).exits(1).prints("hit_landed");
            assert!(!run.prints("cue=first").prints("cue=last").out.contains("lost"));
        }
    }
}

#[test]
fn an_event_has_one_verb_and_a_move_a_place() {
    let events = json!([{ "at": 0.1 }, { "cue": "a", "heal": 0.1 }, { "move": { "to": "bakc" } }]);
    enemy(json!({ "attacks": [{ "events": events }] })).finds(
        "",
        &[
            "error attacks[0].events[0] ~ does nothing: the event is dropped",
            "error attacks[0].events[1] ~ an event of its own",
            "error attacks[0].events[2].move.to ~ it stays where it is; did you mean \"back\"?",
        ],
    );
}

#[test]
fn a_then_that_multiplies_without_bound_is_cut_and_the_cast_still_hits() {
    for (techniques, expected) in [
        (json!({ "a": { "bolts": 3, "then": "a" } }), &["a.then ~ leads back to itself"][..]),
        (
            json!({ "a": { "then": "b" }, "b": { "bolts": 3, "then": "a" } }),
            &["a.then ~ leads back"],
        ),
        (
            json!({ "a": { "then": "b" }, "b": { "bolts": 63, "waves": 2, "then": "c" }, "c": { "bolts": 63 } }),
            &["b.then ~ one cast makes 7938 shots"],
        ),
        (
            json!({ "a": { "bolts": 63, "waves": 2, "then": "b" }, "b": { "bolts": 63, "then": "b" } }),
            &["a.then ~ one cast makes 7938 shots", "b.then ~ leads back"],
        ),
        (json!({ "a": { "then": "bartha" } }), &["a.then ~ did you mean \"barta\"?"]),
    ] {
        let x =
            json!({ "archetype": "bruiser", "attacks": [{ "kind": "projectile", "tech": "a" }] });
        let folder = Folder::with_table(json!({ "techniques": techniques, "enemies": { "x": x } }));
        let expected: Vec<_> = expected.iter().map(|it| format!("error techniques.{it}")).collect();
        folder.finds("", &expected.iter().map(String::as_str).collect::<Vec<_>>());
        folder.run("simulate t.json x --seconds 3").exits(1).prints("hit_landed");
    }
}

#[test]
fn an_extends_that_is_unknown_or_circular_is_one_error() {
    let table = |enemies| Folder::with_table(json!({ "enemies": enemies }));
    let wolf = json!({ "archetype": "bruiser", "attacks": [{}] });
    table(json!({ "wolf": wolf, "x": { "extends": "wolv" } }))
        .finds("", &["error extends ~ \"wolf\""]);
    let circle = json!({ "w": { "extends": "x", "attacks": [{}] }, "x": { "extends": "w" } });
    table(circle).finds("", &["error extends ~ extends itself"]);
}
