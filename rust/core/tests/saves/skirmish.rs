//! A fight whose players act by the tick alone, so that any stretch of it can be played again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use enemy_attacks_core::Stats;
use enemy_attacks_core::attack::TargetId;
use enemy_attacks_core::clips::Rig;
use enemy_attacks_core::enemy::{Enemy, Spawn};
use enemy_attacks_core::fight::{Answer, Damage, EnemyId, Happening, Notice};
use enemy_attacks_core::kit::Kit;
use enemy_attacks_core::sandbox::{Level, Note, Sandbox};
use enemy_attacks_core::table::{Severity, Table};
use glam::{DVec3, dvec3};

pub const TICK: f64 = 1.0 / 30.0;
pub const MOVES: &str = include_str!("../../../../tests/probes/saves/support/moves.json");

pub fn here() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves")
}

pub fn table(text: &str) -> Table {
    let loaded = Table::parse(text.as_bytes());
    let is_sound = loaded.diagnostics.iter().all(|it| it.severity != Severity::Error);
    assert!(is_sound, "{:#?}", loaded.diagnostics);
    loaded.value.unwrap()
}

pub fn kit(table: &Table, id: &str) -> Arc<Kit> {
    let clips = [("wat", 1.0), ("wlk", 1.0), ("atk", 1.0), ("dmg", 0.3), ("ded", 1.0)];
    let stats = Stats { id: id.into(), attack_cooldown: 0.5, ..Stats::default() };
    Arc::new(Kit::new(table, stats, Rig::new(clips)))
}

#[derive(Clone)]
pub struct Skirmish {
    pub sandbox: Sandbox,
    pub table: Arc<Table>,
    pub players: [TargetId; 2],
    /// In the order of their names.
    pub enemies: Vec<EnemyId>,
    pub tick: u32,
    pub players_strike: bool,
    pub players_make_noise: bool,
}

impl Skirmish {
    pub fn new(table: &Table, kits: &[Arc<Kit>]) -> Self {
        Self::added_in(table, kits, (0..kits.len()).collect())
    }

    /// One of each enemy of `moves.json`.
    pub fn of_moves() -> Self {
        Self::of_table(&table(MOVES))
    }

    pub fn of_table(table: &Table) -> Self {
        Self::new(table, &Vec::from_iter(table.enemies.keys().map(|id| kit(table, id))))
    }

    pub fn added_in(table: &Table, kits: &[Arc<Kit>], order: Vec<usize>) -> Self {
        let level = Level::flat()
            .with_block(dvec3(-1.5, 0.0, 6.5), dvec3(1.5, 3.0, 6.7))
            .with_block(dvec3(4.0, 0.0, -3.0), dvec3(7.0, 0.2, 8.0));
        let mut sandbox = Sandbox { level, ..Sandbox::default() };
        let players = [0.0, 1.0].map(|x| sandbox.add_player(DVec3::X * x));
        let events = table.enemies.values().flat_map(|it| &it.attacks).flat_map(|it| &it.events);
        for summon in events.filter_map(|event| event.verbs.summon.as_ref()) {
            let id = Path::new(&summon.scene).file_stem().unwrap().to_str().unwrap();
            sandbox.scenes.insert(summon.scene.clone(), kit(table, id));
        }
        let mut enemies = vec![EnemyId::default(); kits.len()];
        for place in order {
            let feet = dvec3((place % 5) as f64 * 1.5 - 4.0, 0.0, -4.0 - (place / 5) as f64 * 1.5);
            enemies[place] = sandbox.fight.add(Spawn::new(kits[place].clone(), feet, place as u64));
            sandbox.fight.set_state_id(enemies[place], &format!("e{place}"));
        }
        sandbox.take_events();
        sandbox.log.clear();
        let table = Arc::new(table.clone());
        Self {
            sandbox,
            table,
            players,
            enemies,
            tick: 0,
            players_strike: true,
            players_make_noise: false,
        }
    }

    pub fn enemy(&self, place: usize) -> &Enemy {
        self.sandbox.fight.enemy(self.enemies[place]).unwrap()
    }

    pub fn save(&self) -> Vec<u8> {
        self.sandbox.save().to_bytes()
    }

    pub fn hash(&self) -> u64 {
        self.sandbox.save().hash()
    }

    pub fn load(&mut self, bytes: &[u8], tick: u32) {
        self.sandbox.load(bytes, &self.table).unwrap();
        self.tick = tick;
    }

    /// Returns all that happened, and where everyone ended up, to the bit.
    pub fn run(&mut self, ticks: u32) -> Vec<String> {
        (0..ticks).flat_map(|_| [self.step(), self.places()].concat()).collect()
    }

    /// Returns all that happened.
    pub fn step(&mut self) -> Vec<String> {
        self.tick += 1;
        self.play();
        self.sandbox.step(TICK);
        let (log, notes) = (self.sandbox.log.split_off(0), self.sandbox.notes.split_off(0));
        let line = |id, words| format!("{} {words}", self.sandbox.fight.state_id(id));
        let events = log.iter().map(|it| line(it.event.enemy, self.words(&it.event.what)));
        let notes = notes.iter().filter_map(|noted| match &noted.what {
            Note::Summoned(_) => None,
            Note::Notice(Notice::TargetNoticed(_)) => Some(line(noted.enemy, "noticed".into())),
            Note::Notice(Notice::Guarded { taken, .. }) => {
                Some(line(noted.enemy, format!("guarded {taken}")))
            }
            other => Some(line(noted.enemy, format!("{other:?}"))),
        });
        events.chain(notes).collect()
    }

    fn places(&self) -> Vec<String> {
        let fight = &self.sandbox.fight;
        let enemies = fight.awake().map(|(id, it)| {
            format!("{} {} {} {:?}", fight.state_id(id), it.position(), it.facing(), it.cue())
        });
        enemies.chain(fight.shots().map(|it| format!("{} {}", it.id(), it.position()))).collect()
    }

    /// One player circles and dodges, one keeps away for a while and parries. They strike each enemy
    /// in turn, ever harder.
    fn play(&mut self) {
        let (time, [near, far]) = (f64::from(self.tick) * TICK, self.players);
        let (sin, cos) = libm::sincos(time * 0.5);
        let fight = &mut self.sandbox.fight;
        fight.targets_mut().get_mut(near).unwrap().position = dvec3(sin, 0.0, cos) * 3.0;
        fight.targets_mut().get_mut(far).unwrap().position = dvec3(40.0 - time * 2.0, 0.0, -5.0);
        self.sandbox.dodging = Vec::from_iter((time % 3.0 < 0.7).then_some(near));
        self.sandbox.answers = vec![(far, Answer::Parried)];
        if self.players_make_noise && self.tick % 600 == 20 {
            fight.make_noise(dvec3(-14.0, 0.0, -18.0), 12.0);
        }
        let period = (130 / self.enemies.len() as u32).max(1);
        if self.players_strike && self.tick.is_multiple_of(period) {
            let id = self.enemies[(self.tick / period) as usize % self.enemies.len()];
            let health = fight.enemy(id).map_or(0.0, |it| it.max_health() as f64);
            let mut damage = Damage::new(health * time / 60.0, DVec3::NEG_Z * 2.0);
            (damage.source, damage.part) = (Some(near), Some("horn"));
            fight.deal(id, &damage);
        }
    }

    fn words(&self, what: &Happening) -> String {
        match what {
            Happening::AttackStarted(plan) => format!("started {}", plan.attack().id),
            Happening::StrikeStarted(plan) => format!("strikes {}", plan.attack().id),
            Happening::WindowOpened(plan) => format!("opened {}", plan.attack().id),
            Happening::WindowClosed(plan) => format!("closed {}", plan.attack().id),
            Happening::AttackFinished(plan) => format!("finished {}", plan.attack().id),
            Happening::AttackCancelled(plan) => format!("cancelled {}", plan.attack().id),
            Happening::Contact(it) => {
                let (id, status) = (&it.plan.attack().id, it.status().is_some());
                format!("contact {id} {} at {} {} {status}", it.damage, it.position, it.knockback())
            }
            Happening::Cast(cast) => format!("casts {} from {}", cast.name(), cast.origin),
            Happening::Blast { position, .. } => format!("blast {position}"),
            other => format!("{other:?}"),
        }
    }
}
