//! From the file's sound values to [`Bosses`].

use std::collections::{BTreeMap, HashSet};

use super::attacks::{self, CHARGE_PACE, Owner};
use super::file::{Arena, AttackRow, BossKind, BossRow, Form, MeshPart, PhaseRow};
use super::routines::{self, INTRO, Interludes, NEW_FORM};
use super::{Boss, Bosses};
use crate::Stats;
use crate::clips::Aliases;
use crate::json::layer::{Names, objects, take, take_rows};
use crate::json::words::quoted;
use crate::json::{Findings, Object, Path};
use crate::table::{AnchorsFrom, Attack, BOSS, BossPhase, Entry, Fsm, Gems, Part, Traits, When};

/// The file gives these phases' triggers only in prose.
const RELOCATION_PHASES: [&str; 3] = ["flight", "submerged", "high_ground"];
const PUNISH_PHASES: [&str; 2] = ["tired", "downed"];
/// What stands in on a rig that lacks a clip which the file leaves to its defaults.
const STAND_INS: [(&str, &[&str]); 7] = [
    ("tht", &["stt"]),
    ("wlk1", &["wlk", "wat"]),
    ("dmg1", &["dmg", "dam"]),
    ("flst", &["fly", "wat"]),
    ("fly", &["wat"]),
    ("claw2wat", &["wat"]),
    ("float", &["wat"]),
];
/// Forms name their gun's clips in one of these two ways.
const GUN_CLIPS: [&str; 2] = ["atk_gu_a_", "atk_gu_g_"];
/// Metres at which it waits for its next attack.
const WAIT_RANGE: f64 = 3.5;
/// Metres at which a boss with no such stat of its own notices a target: all of an arena.
const DETECTION_RANGE: f64 = 40.0;

pub fn bosses(mut root: Object, findings: &mut Findings) -> Option<Bosses> {
    let top = Path::root();
    if !root.contains_key("bosses") && !findings.is_refused(&top.key("bosses")) {
        findings.error(&top, "this file has no `bosses`", "see that it is a boss table");
        return None;
    }
    let arenas = findings.typed(&top.key("arenas"), take(&mut root, "arenas")).unwrap_or_default();
    let bosses = objects(take(&mut root, "bosses")).filter_map(|(id, row)| {
        let path = top.key("bosses").key(&id);
        let boss = Reader { id: &id, path: &path, findings }.boss(row, &arenas);
        boss.map(|boss| (id, boss))
    });
    let bosses = bosses.collect();
    (!findings.is_refused(&top.key("bosses"))).then_some(Bosses { bosses })
}

struct Reader<'a, 's> {
    id: &'a str,
    path: &'a Path,
    findings: &'a mut Findings<'s>,
}

impl Reader<'_, '_> {
    fn boss(&mut self, mut keys: Object, arenas: &BTreeMap<String, Arena>) -> Option<Boss> {
        let (attacks, phases) =
            (take_rows(&mut keys, self.path, "attacks"), take_rows(&mut keys, self.path, "phases"));
        let row: BossRow = self.findings.typed(self.path, keys)?;
        let typed =
            |(path, row): (Path, Object)| Some((path.clone(), self.findings.typed(&path, row)?));
        let phases: Vec<(Path, PhaseRow)> = phases.into_iter().filter_map(typed).collect();
        let attacks = self.sound_attacks(attacks, &row, &phases);
        if attacks.is_empty() {
            let fix = r#"give it one, such as { "clip": "atk", "max_range": 4 }"#;
            self.findings.error(
                &self.path.key("attacks"),
                "this boss has no sound attack, and is left out",
                fix,
            );
            return None;
        }

        let mut entry = self.entry(&row);
        let owner = Owner { id: self.id, fsm: &row.fsm, has_anchors: !row.anchors.is_empty() };
        let mut techniques = BTreeMap::new();
        let has_decoys = attacks.iter().any(|(_, it)| it.kind == BossKind::Clone);
        let undisguised = has_decoys.then(|| When { has_decoys: Some(false), ..When::default() });
        for (path, written) in &attacks {
            let (mut attack, technique) = attacks::compile(written, &owner);
            attack.when = undisguised.clone().filter(|_| written.kind != BossKind::MeleeArc);
            techniques.extend(technique);
            entry.rows.extend(path.last_index());
            entry.attacks.push(attack);
        }
        let aloft = take_out_of_the_draw(&mut entry.attacks);
        let forms: Vec<_> = row.forms.iter().filter(|form| form.part_of.is_none()).collect();
        let interludes = routines::add(&mut entry, &row.fsm, &aloft, forms.len() > 1);
        entry.traits.reactions.iter_mut().for_each(|it| it.when.clone_from(&undisguised));
        for ((path, written), attack) in attacks.iter().zip(&entry.attacks) {
            attacks::advise(written, attack, path, self.findings);
            if !attack.opener && !interludes.relocation.contains(&attack.id) {
                let message = "nothing that the boss does in this phase uses this attack";
                let fix =
                    "a flight uses its phase's attacks, and a post its leap: give it another phase";
                self.findings.advice(&path.key("phases"), message, fix);
            }
        }
        self.advise_on_fsm(&row, &attacks);
        entry.traits.phases = self.phases(&phases, &forms, &interludes, &mut entry.attacks);
        entry.clip_aliases = stand_ins(&entry.attacks);

        let parts: Vec<_> = row.parts.into_iter().map(MeshPart::from).collect();
        entry.traits.parts = parts.iter().map(|it| (it.part.clone(), Part::default())).collect();
        let stats = Stats {
            id: self.id.into(),
            model_id: row.model_id,
            hp_base: row.stats.hp,
            attack_base: row.stats.attack_base,
            move_speed: row.stats.move_speed,
            attack_cooldown: row.stats.attack_cooldown,
            detection_range: DETECTION_RANGE,
            ..Stats::default()
        };
        let area = self.area(&row.arena, arenas);
        let BossRow { arena, spawn_pos, anchors, forms, .. } = row;
        Some(Boss { entry, stats, arena, area, spawn_pos, anchors, forms, parts, techniques })
    }

    /// All but its rows and phases.
    fn entry(&mut self, row: &BossRow) -> Entry {
        let (fsm, given) = (&row.fsm, |token: &String| (!token.is_empty()).then(|| token.clone()));
        let (least, most) = (fsm.loaf_duration_min, fsm.loaf_duration_max);
        self.findings.in_order(
            &self.path.key("fsm"),
            ("loaf_duration_min", least),
            ("loaf_duration_max", most),
        );
        let gems = Gems { respawn_delay: fsm.gem_respawn_delay, cast_delay: fsm.gem_cast_delay };
        Entry {
            archetype: BOSS.into(),
            fsm: Fsm {
                walk_speed_mult: 1.0,
                charge_range_mult: 0.0,
                charge_speed_mult: CHARGE_PACE,
                loaf_duration_min: least,
                loaf_duration_max: most.max(least),
                hover_height: fsm.hover_hold,
                wander_radius: 0.0,
                stationary: fsm.stationary,
                move_clip: given(&fsm.walk_clip).or(given(&fsm.idle_clip)),
                turn_speed_deg: Some(row.stats.turn_speed_deg),
                snaps: true,
                flinches: false,
                wait_range: WAIT_RANGE,
                frozen_clip: given(&fsm.frozen_clip),
                ..Fsm::default()
            },
            model_scale: row.model_scale,
            model_offset_y: row.model_offset_y,
            idle_clip: given(&fsm.idle_clip),
            traits: Traits {
                anchors: row.anchors.iter().map(|it| (it.name.clone(), it.pos)).collect(),
                anchors_from: AnchorsFrom::Parent,
                spawn_pos: row.spawn_pos,
                gems: fsm.gem_caster.then_some(gems),
                ..Traits::default()
            },
            ..Entry::default()
        }
    }

    fn sound_attacks(
        &mut self,
        rows: Vec<(Path, Object)>,
        boss: &BossRow,
        phases: &[(Path, PhaseRow)],
    ) -> Vec<(Path, AttackRow)> {
        let phases = Names::new(phases.iter().map(|(_, phase)| &phase.id));
        let anchors = Names::new(boss.anchors.iter().map(|anchor| &anchor.name));
        let (mut sound, mut ids) = (Vec::new(), HashSet::new());
        for (path, row) in rows {
            let Some(mut row) = self.findings.typed::<AttackRow>(&path, row) else { continue };
            for (place, phase) in row.phases.iter_mut().enumerate() {
                self.link(&phases, "phase", phase, &path.key("phases").index(place));
            }
            row.anchor
                .iter_mut()
                .for_each(|it| self.link(&anchors, "anchor", it, &path.key("anchor")));
            let band =
                [("min_range", row.min_range), ("max_range", row.max_range.unwrap_or(f64::MAX))];
            let window =
                [("windup_frac", row.windup_frac), ("damage_end_frac", row.damage_end_frac)];
            for [low, high] in [band, window] {
                self.findings.in_order(&path, low, high);
            }
            let id = row.id.clone().unwrap_or_else(|| row.clip.clone());
            if id.starts_with('@') || ids.contains(&id) {
                let message = format!("the id {} is taken", quoted(&id));
                self.findings.error(
                    &path.key("id"),
                    message,
                    "give each attack its own, with no @ in front",
                );
            }
            // A fault in a list of the row leaves that item out, which would change the attack.
            if ["chain", "phases"].iter().any(|key| self.findings.has_error(&path.key(key)))
                || self.findings.has_error(&path)
            {
                self.findings.drop_row(&path, "the attack is dropped");
            } else {
                ids.insert(id);
                sound.push((path, row));
            }
        }
        sound
    }

    fn link(&mut self, names: &Names, what: &str, name: &mut String, path: &Path) {
        match names.find(name, path, self.findings) {
            Some(found) => *name = found,
            None => {
                let fix =
                    if names.is_empty() { format!("give it that {what}") } else { names.fix(name) };
                self.findings.error(path, format!("this boss has no {what} {}", quoted(name)), fix);
            }
        }
    }

    fn phases(
        &mut self,
        rows: &[(Path, PhaseRow)],
        forms: &[&Form],
        interludes: &Interludes,
        attacks: &mut [Attack],
    ) -> Vec<BossPhase> {
        let has_row = |id: &&str| attacks.iter().any(|attack| attack.id == *id);
        let [intro, new_form] =
            [INTRO, NEW_FORM].map(|id| Some(id).filter(has_row).map(String::from));
        let (mut phases, mut stages, mut last_stage) = (Vec::<BossPhase>::new(), 0, None::<&str>);
        for (path, row) in rows {
            let mut phase = BossPhase {
                id: row.id.clone(),
                hp_frac: row.hp_frac,
                speed_mult: row.speed_mult.unwrap_or(1.0),
                cooldown_mult: row.cooldown_mult.unwrap_or(1.0),
                ..BossPhase::default()
            };
            if let Some((during, what)) = interlude(row, interludes).filter(|_| !phases.is_empty())
            {
                let message = match during {
                    [] => format!("this phase stands for its {what}, and it has none"),
                    _ => format!("this phase has no trigger, and is taken to be its {what}"),
                };
                self.findings.advice(
                    &path.key("id"),
                    message,
                    "give it an hp_frac, if it is to last",
                );
                phases.extend(
                    (!during.is_empty()).then(|| BossPhase { during: during.to_vec(), ..phase }),
                );
                continue;
            }
            let form = forms.get(stages).filter(|_| new_form.is_some());
            phase.model_id = form.map(|form| form.model_id.clone());
            phase.enter =
                if stages > 0 && form.is_some() { new_form.clone() } else { intro.clone() };
            if stages > 0 && row.hp_frac.is_none() {
                phase.hp_frac = form.map(|_| 1.0 - stages as f64 / forms.len() as f64);
                let message = match phase.hp_frac {
                    Some(share) => format!(
                        "this form has no trigger, and begins at {:.0}% of its health",
                        100.0 * share
                    ),
                    None => "this phase has no trigger: only set_boss_phase() begins it".into(),
                };
                self.findings.advice(&path.key("id"), message, "give it an hp_frac");
            }
            if let Some(last) = last_stage.replace(&row.id) {
                self.keep_moveset(attacks, last, &row.id, path);
            }
            stages += 1;
            phases.push(phase);
        }
        if phases.is_empty() {
            phases.push(BossPhase { enter: intro, ..BossPhase::default() });
        }
        phases
    }

    /// A phase that no attack lists keeps the attacks of the one before it.
    fn keep_moveset(&mut self, attacks: &mut [Attack], last: &str, phase: &str, path: &Path) {
        let lists = |attack: &Attack, id: &str| attack.phases.iter().any(|it| it == id);
        if !attacks.iter().any(|it| lists(it, phase)) && attacks.iter().any(|it| lists(it, last)) {
            attacks
                .iter_mut()
                .filter(|it| lists(it, last))
                .for_each(|it| it.phases.push(phase.into()));
            let message =
                format!("no attack lists this phase, so it keeps those of {}", quoted(last));
            self.findings.advice(&path.key("id"), message, "add it to the phases of its attacks");
        }
    }

    fn advise_on_fsm(&mut self, row: &BossRow, attacks: &[(Path, AttackRow)]) {
        let (fsm, path) = (&row.fsm, self.path.key("fsm"));
        if fsm.punish_break_damage == 0.0 && fsm.fatigue_attacks == 0 {
            let rest = if fsm.gem_caster { ": its gem delays are its only rest" } else { "" };
            let (message, fix) = (
                format!("this boss has no punish window{rest}"),
                "give it a punish_break_damage or fatigue_attacks",
            );
            self.findings.advice(&path.key("punish_break_damage"), message, fix);
        }
        let colours: HashSet<_> = attacks.iter().filter_map(|(_, it)| it.gem.as_ref()).collect();
        if fsm.gem_caster && colours.len() < 2 {
            let message = "a gem caster shows two colours, and its attacks have fewer";
            self.findings.warning(
                &path.key("gem_caster"),
                message,
                "give two or more attacks each a `gem`",
            );
        }
    }

    fn area(&mut self, id: &str, arenas: &BTreeMap<String, Arena>) -> String {
        let (names, path) = (Names::new(arenas.keys()), self.path.key("arena"));
        let arena = names.find(id, &path, self.findings).and_then(|id| arenas.get(&id));
        if arena.is_none() && !id.is_empty() {
            let fix = if names.is_empty() { "add it to `arenas`".into() } else { names.fix(id) };
            self.findings.advice(&path, format!("there is no arena {}", quoted(id)), fix);
        }
        arena.map(|arena| arena.area.clone()).unwrap_or_default()
    }
}

/// The rows during which `phase` is shown and what they are, if it is an interlude.
fn interlude<'a>(phase: &PhaseRow, rows: &'a Interludes) -> Option<(&'a [String], &'static str)> {
    match phase.id.as_str() {
        _ if phase.hp_frac.is_some() => None,
        id if RELOCATION_PHASES.contains(&id) => Some((&rows.relocation, "relocation")),
        id if PUNISH_PHASES.contains(&id) => Some((&rows.punish, "punish window")),
        _ => None,
    }
}

/// An attack that has no phase but interludes is never drawn. Returns the places of those that
/// belong to a relocation.
fn take_out_of_the_draw(attacks: &mut [Attack]) -> Vec<usize> {
    let mut aloft = Vec::new();
    for (place, attack) in attacks.iter_mut().enumerate().filter(|(_, it)| !it.phases.is_empty()) {
        let is_among = |ids: &[&str], phase: &String| ids.contains(&phase.as_str());
        let is_interlude =
            |it: &String| is_among(&RELOCATION_PHASES, it) || is_among(&PUNISH_PHASES, it);
        if attack.phases.iter().all(is_interlude) {
            aloft.extend(
                attack.phases.iter().any(|it| is_among(&RELOCATION_PHASES, it)).then_some(place),
            );
            attack.phases.clear();
            attack.opener = false;
            // As a follow-up it would otherwise come with no warning.
            attack.telegraph_hold.get_or_insert(Fsm::default().telegraph_hold);
        }
    }
    aloft
}

fn stand_ins(attacks: &[Attack]) -> Aliases {
    let names = |tokens: &[&str]| tokens.iter().map(|&token| token.to_owned()).collect();
    let of_guns = attacks.iter().flat_map(Attack::clip_tokens).filter_map(|token| {
        let other = format!("{}{}", GUN_CLIPS[1], token.strip_prefix(GUN_CLIPS[0])?);
        Some((token, vec![other]))
    });
    STAND_INS.iter().map(|&(token, others)| (token.into(), names(others))).chain(of_guns).collect()
}
