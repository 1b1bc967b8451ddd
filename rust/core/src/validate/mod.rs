//! Finding what loads, but would not play as meant.

use crate::Stats;
use crate::attack::chances;
use crate::clips::Rig;
use crate::json::words::{nearest, pick_one, quoted};
use crate::json::{Audience, Findings, Loaded, Path};
use crate::kit::{Kit, Plan};
use crate::table::{Attack, BOSS, Entry, Kind, Roster, Table, read};

/// The radius of a target that gives none.
const TARGET_RADIUS: f64 = 0.5;
/// Comparing more attacks than this with each other would take too long.
const MOST_COMPARED: usize = 256;
/// Godot saves a number with about seven digits.
const SAME: f64 = 1e-6;

impl Table {
    /// Reads a table as [`parse`](Self::parse) does, and also finds what would load but not play as
    /// meant. The checks that need stats or clips are made for the enemies that `roster` knows.
    pub fn validate(bytes: &[u8], roster: &Roster) -> Loaded<Self> {
        Self::format().read(bytes, Audience::Designer, |root, findings| {
            let table = read::table(root, findings)?;
            check_table(&table, roster, findings);
            Some(table)
        })
    }
}

fn check_table(table: &Table, roster: &Roster, findings: &mut Findings) {
    let enemies = Path::root().key("enemies");
    check_ids(table, roster, &enemies, findings);
    for (id, entry) in &table.enemies {
        let kit = roster.kit(id, table);
        let mut check = Check { entry, kit: &kit, path: enemies.key(id), findings };
        let profile = roster.enemies.get(id);
        if entry.archetype != BOSS && !profile.is_some_and(|profile| profile.is_boss) {
            check.has_an_attack();
        }
        if let Some(profile) = profile {
            check.mirror(&profile.stats);
        }
        if let Some(rig) = roster.rig(id) {
            check.tokens(rig);
        }
        check.attacks();
    }
}

/// An entry with no stats and stats with no entry are often one typo.
fn check_ids(table: &Table, roster: &Roster, enemies: &Path, findings: &mut Findings) {
    if roster.enemies.is_empty() {
        return;
    }
    let unlisted = roster.enemies.iter().filter(|(id, _)| !table.enemies.contains_key(*id));
    let unlisted: Vec<_> = unlisted.collect();
    for (id, _) in unlisted.iter().filter(|(_, profile)| !profile.is_boss) {
        if !findings.is_refused(&enemies.key(id)) {
            let message = format!("the enemy {} has no entry", quoted(id));
            findings.error(&enemies.key(id), message, "add one, or run `enemy-attacks seed`");
        }
    }
    for id in table.enemies.keys().filter(|id| !roster.enemies.contains_key(*id)) {
        let fix = match nearest(id, unlisted.iter().map(|(id, _)| id.as_str())) {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => "give a stats resource this id, or remove the entry".into(),
        };
        findings.advice(&enemies.key(id), format!("no stats have the id {}", quoted(id)), fix);
    }
}

struct Check<'a, 's> {
    entry: &'a Entry,
    kit: &'a Kit,
    path: Path,
    findings: &'a mut Findings<'s>,
}

impl<'a> Check<'a, '_> {
    fn rows(&self) -> impl Iterator<Item = (Path, &'a Plan)> + use<'a> {
        let list = self.path.key("attacks");
        let rows = self.entry.rows.iter().zip(self.kit.plans());
        rows.map(move |(&row, plan)| (list.index(row), &**plan))
    }

    fn has_an_attack(&mut self) {
        let list = self.path.key("attacks");
        let has_none = self.entry.attacks.iter().all(|attack| attack.berserk_only);
        if has_none && !self.findings.has_error(&list) {
            let fix = r#"add one to "attacks", such as { "clip": "atk" }"#;
            self.findings.error(&list, "this enemy has no attack that it can choose", fix);
        }
    }

    fn mirror(&mut self, stats: &Stats) {
        let stats = serde_json::to_value(stats).unwrap_or_default();
        for (key, &copy) in &self.entry.stats_mirror {
            let real = stats[key].as_f64().unwrap_or(copy);
            if (real - copy).abs() > SAME * real.abs().max(1.0) {
                let message = format!("stale stats mirror: the game uses {key} {real}, not {copy}");
                let fix = "change stats in the .tres file, and run `enemy-attacks seed`";
                self.findings.advice(&self.path.key("stats").key(key), message, fix);
            }
        }
    }

    fn tokens(&mut self, rig: &Rig) {
        let (fsm, fsm_path) = (&self.entry.fsm, self.path.key("fsm"));
        let poses = [
            (self.path.key("idle_clip"), &self.entry.idle_clip),
            (fsm_path.key("spawn_clip"), &fsm.spawn_clip),
            (fsm_path.key("move_clip"), &fsm.move_clip),
            (fsm_path.key("search_clip"), &fsm.search_clip),
            (fsm_path.key("idle_pose_clip"), &fsm.idle_pose_clip),
        ];
        let traits = &self.entry.traits;
        let hurts = [
            (
                self.path.key("poise").key("break_clip"),
                traits.poise.as_ref().and_then(|it| it.break_clip.clone()),
            ),
            (
                self.path.key("guard").key("clip"),
                traits.guard.as_ref().and_then(|it| it.clip.clone()),
            ),
        ];
        let poses = poses.into_iter().map(|(path, token)| (path, token.clone())).chain(hurts);
        let poses = poses.filter_map(|(path, token)| Some((path, token?)));
        for (token, name) in self
            .entry
            .clips
            .iter()
            .filter(|(_, name)| rig.find_named("", Some(name), &Default::default()).is_none())
        {
            let message = format!("the rig has no clip called {}", quoted(name));
            self.findings.advice(
                &self.path.key("clips").key(token),
                message,
                pick_one(name, rig.names().iter().map(String::as_str)),
            );
        }
        let played = self.rows().flat_map(|(path, plan)| {
            token_paths(plan.attack(), &path).into_iter().zip(plan.attack().clip_tokens())
        });
        for (path, token) in poses.chain(played) {
            if self.kit.clip(&token).is_none() {
                let fix = match nearest(&token, rig.names().iter().map(String::as_str)) {
                    Some(name) => format!("did you mean {}?", quoted(name)),
                    None => "name a clip that `enemy-attacks rigs` lists, or add an alias".into(),
                };
                let message =
                    format!("the rig has no clip for {}, so a fallback stands in", quoted(&token));
                self.findings.advice(&path, message, fix);
            }
        }
    }

    fn attacks(&mut self) {
        let drawn = drawn(&self.entry.attacks);
        // A row that only follows or answers needs no band and no weight.
        for ((path, plan), is_drawn) in
            self.rows().zip(drawn).filter(|((_, it), _)| it.attack().opener)
        {
            if let Some((key, why, fix)) = self.why_never_chosen(plan.attack(), is_drawn) {
                let message = format!("{} can never be chosen: {why}", quoted(&plan.attack().id));
                self.findings.advice(&path.key(key), message, fix);
            } else if !plan.attack().berserk_only
                && plan.attack().events.is_empty()
                && !plan.has_hazard()
                && !plan.attack().root_motion
                && plan.attack().kind != Kind::None
            {
                self.reach(plan, &path);
            }
        }
    }

    /// The key at fault, the cause and the fix.
    fn why_never_chosen(
        &self,
        attack: &Attack,
        is_drawn: bool,
    ) -> Option<(&'static str, &'static str, &'static str)> {
        if attack.berserk_only {
            let why = "it is berserk_only, and nothing in this archetype sets that off";
            let fix = "use an archetype with `berserk`, unless the game calls go_berserk()";
            self.kit.preset().berserk.is_none().then_some(("berserk_only", why, fix))
        } else if self.entry.fsm.leash_range.is_some_and(|leash| attack.min_range > leash) {
            let why = "its band starts beyond fsm.leash_range";
            Some(("min_range", why, "lower min_range, or raise fsm.leash_range"))
        } else if attack.max_range == 0.0 && self.kit.plans().len() > 1 {
            Some(("max_range", "its band ends at 0 m", "raise max_range"))
        } else {
            let why = "its weight is 0, and other attacks cover its band";
            let fix = "give it a weight, unless only start_attack() is to use it";
            (!is_drawn).then_some(("weight", why, fix))
        }
    }

    fn reach(&mut self, plan: &Plan, path: &Path) {
        let band = plan.attack().max_range;
        let lands_on_target = plan.attack().kind == Kind::Lob && plan.technique().is_none();
        let reach =
            plan.travel(band) + plan.shot_range().unwrap_or(0.0) + plan.arc().reach + TARGET_RADIUS;
        if !lands_on_target && band > reach + SAME {
            let reach = ((reach + SAME) * 100.0).floor() / 100.0;
            let message = format!(
                "the band is longer than the attack reaches: it is chosen out to {band} m, and \
                 hits a target of radius {TARGET_RADIUS} out to {reach} m"
            );
            let fix = format!("lower max_range to {reach} or less, or raise hit_reach");
            self.findings.advice(&path.key("max_range"), message, fix);
        }
    }
}

/// Where each of [`Attack::clip_tokens`] is written.
fn token_paths(attack: &Attack, row: &Path) -> Vec<Path> {
    let windups = (0..attack.windup_clips.len()).map(|at| row.key("windup_clips").index(at));
    let mut paths: Vec<_> = windups.collect();
    if attack.kind == Kind::Charge {
        let named = attack.charge_segments.clone().unwrap_or_default();
        let segments = [("st", named.st), ("lp", named.lp), ("ed", named.ed)];
        paths.extend(segments.map(|(key, token)| match token {
            Some(_) => row.key("charge_segments").key(key),
            None => row.key("clip"),
        }));
    } else {
        paths.push(row.key("clip"));
    }
    paths.push(row.key("recovery_clip"));
    paths
}

/// Whether each attack is ever drawn inside its band: beside all the others, or while those with a
/// cooldown of their own are waiting.
fn drawn(attacks: &[Attack]) -> Vec<bool> {
    let is_sure = |attack: &Attack| attack.weight > 0.0 || attacks.len() > MOST_COMPARED;
    let mut drawn: Vec<_> = attacks.iter().map(is_sure).collect();
    if !drawn.contains(&false) {
        return drawn;
    }
    let mut ends: Vec<_> = attacks.iter().flat_map(|it| [it.min_range, it.max_range]).collect();
    ends.sort_by(f64::total_cmp);
    for distance in ends.windows(2).flat_map(|ends| [ends[0], ends[0].midpoint(ends[1]), ends[1]]) {
        for all_are_ready in [true, false] {
            let usable = attacks.iter().enumerate().filter(|(_, attack)| {
                attack.is_drawn()
                    && (all_are_ready
                        || (attack.cooldown == 0.0
                            && attack.when.is_none()
                            && attack.phases.is_empty()))
            });
            for (index, chance) in chances(usable.map(|(at, it)| (at, it.band())), distance) {
                drawn[index] |= chance > 0.0 && attacks[index].band().contains(distance);
            }
        }
    }
    drawn
}
