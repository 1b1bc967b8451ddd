//! Tables drawn from the schema, so that every field is tried at its limits, new ones included.

use std::sync::Arc;

use enemy_attacks_core::Stats;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::enemy::Spawn;
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::table::Table;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::*;

/// Each is clamped to what the field allows.
const NUMBERS: [f64; 12] = [-1e6, 0.0, 0.0, 1e-300, 1e-9, 1e-3, 0.3, 1.0, 2.0, 5.0, 999.0, 1e6];
const TOKENS: [&str; 5] = ["atk", "wlk", "stt", "missing", ""];

struct Dice(Pcg32);

impl Dice {
    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.0.random_range(0..options.len())].clone()
    }

    /// A value that `schema` allows. An object gets about a third of its keys.
    fn value(&mut self, schema: &Value) -> Value {
        if let Some(options) = schema["oneOf"].as_array() {
            return self.pick(options)["const"].clone();
        }
        let bound = |key: &str| schema[key].as_f64().expect("every number is bounded");
        match schema["type"].as_str().or(schema["type"][0].as_str()) {
            Some("number") => self.pick(&NUMBERS).clamp(bound("minimum"), bound("maximum")).into(),
            Some("integer") => {
                (self.pick(&[bound("minimum"), 3.0, bound("maximum")]) as i64).into()
            }
            Some("boolean") => self.pick(&[true, false]).into(),
            Some("string") if schema["format"] == "color" => "ff8066".into(),
            Some("string") => self.pick(&TOKENS).into(),
            Some("array") => {
                (0..self.pick(&[0, 1, 3])).map(|_| self.value(&schema["items"])).collect()
            }
            Some("object") => {
                let fields = schema["properties"].as_object().into_iter().flatten();
                let chosen = fields.filter_map(|(key, field)| {
                    let is_in = self.0.random_ratio(1, 3) || key == "name";
                    is_in.then(|| (key.clone(), self.value(field)))
                });
                Value::Object(chosen.collect())
            }
            _ => panic!("a schema that this test does not know: {schema}"),
        }
    }

    fn table(&mut self) -> Value {
        let member = |name| &Table::format().schema()["properties"][name]["additionalProperties"];
        let entry = &member("enemies")["properties"];
        let rows: Vec<_> = (0..3)
            .map(|_| {
                let row = self.value(&entry["attacks"]["items"]);
                let tech = self.pick(&[None, None, None, Some("own")]);
                merged(row, json!({"kind": self.pick(&KINDS), "tech": tech}))
            })
            .collect();
        let preset = self.value(member("archetypes"));
        let technique = self.value(member("techniques"));
        json!({
            "archetypes": {"own": merged(preset, json!({"extends": self.pick(&archetypes())}))},
            "techniques": {"own": merged(technique, json!({"extends": null}))},
            "enemies": {"it": {"archetype": "own", "fsm": self.value(&entry["fsm"]), "attacks": rows}},
        })
    }

    /// Stats come from the game unchecked.
    fn stats(&mut self) -> Stats {
        let mut stat = |usual| {
            self.pick(&[
                usual,
                usual,
                usual,
                usual,
                usual,
                usual,
                0.0,
                -1.0,
                1e-9,
                1e30,
                f64::NAN,
                f64::INFINITY,
            ])
        };
        Stats {
            id: "it".into(),
            model_id: String::new(),
            hp_base: stat(100.0),
            attack_base: stat(10.0),
            move_speed: stat(3.0),
            attack_range: stat(2.0),
            detection_range: stat(15.0),
            attack_cooldown: stat(1.5),
            collision_radius: stat(0.5),
        }
    }
}

fn assert_finite(duel: &Duel) {
    let enemy = duel.enemy();
    let clock = enemy.attack().map_or(0.0, |(_, playhead)| playhead.time() + playhead.progress());
    assert!(enemy.position().is_finite() && enemy.facing().is_normalized(), "{enemy:#?}");
    assert!((clock + enemy.cue().time + enemy.roll()).is_finite(), "{enemy:#?}");
    for shot in duel.sandbox.fight.shots() {
        assert!(shot.position().is_finite() && shot.heading().is_normalized(), "{shot:#?}");
    }
    assert!(duel.hits().iter().all(|hit| hit.knockback().is_finite() && hit.damage >= 0));
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(400) })]

    #[test]
    fn no_table_that_the_reader_accepts_gives_a_panic_or_a_nan(seed in any::<u64>()) {
        let mut dice = Dice(Pcg32::seed_from_u64(seed));
        let text = dice.table().to_string();
        println!("{text}");
        let table = Table::parse(text.as_bytes()).value.expect("a table");
        prop_assert_eq!(&table.enemies["it"].archetype, "own");
        let rig = Rig::new(["atk", "wlk", "stt"].map(|name| (name, dice.pick(&[0.001, 0.002, 1.0, 1.0, 1e6]))));
        let spawn = Spawn::new(Arc::new(Kit::new(&table, dice.stats(), rig)), DVec3::ZERO, seed);
        let setup = Setup::plain().level(wall_at(6.0)).rate(10.0);
        let mut duel = Duel::new(&setup, spawn, at(0.0, dice.pick(&[0.0, 1.5, 4.0, 9.0])));
        for step in 0..150 {
            match step {
                30 | 100 => _ = duel.start_attack(None),
                70 => _ = duel.command(|fight, id| fight.take_hit(id, 70.0, at(3.0, 0.0))),
                130 => _ = duel.command(|fight, id| fight.go_berserk(id)),
                _ => {}
            }
            duel.forget().step();
            assert_finite(&duel);
        }
    }
}
