//! A report as text. Names come last on a line, so that no script's widths upset a column.

use super::bands::Stretch;
use super::frames::Frames;
use super::sheet::{AttackSheet, Sheet};
use super::words;
use crate::commands::Skill;
use crate::console::{Console, Outcome, counted};

/// Characters in an enemy's longest timeline, and in its farthest band.
const WIDTH: usize = 32;
/// Telegraph, startup, active and recovery.
const PHASES: [char; 4] = ['·', '░', '█', '─'];

pub fn sheet(sheet: &Sheet, console: &mut Console) -> Outcome {
    console.line(format_args!("{} ({})", sheet.id, sheet.archetype))?;
    sheet.notes.iter().try_for_each(|note| console.line(format_args!("  note: {note}")))?;
    words::traits(sheet).iter().try_for_each(|line| console.line(format_args!("  {line}")))?;
    let attacks = sheet.attacks.iter().chain(sheet.phases.iter().flat_map(|it| &it.attacks));
    let longest = attacks.flat_map(|it| &it.frames).map(|frames| frames.total).fold(0.0, f64::max);
    for attack in &sheet.attacks {
        self::attack(attack, longest, console)?;
    }
    if !sheet.combos.is_empty() {
        console.line("")?;
    }
    for combo in &sheet.combos {
        let more = if combo.repeats { " > ..." } else { "" };
        console.line(format_args!("  combo: {}{more}", combo.attacks.join(" > ")))?;
    }
    console.line("")?;
    bars(sheet, console)?;
    if sheet.phases.is_empty() {
        chances(&sheet.bands, console)?;
    }
    for phase in &sheet.phases {
        console.line("")?;
        console.line(format_args!("  {}", words::phase(phase)))?;
        chances(&phase.bands, console)?;
        phase.attacks.iter().try_for_each(|attack| self::attack(attack, longest, console))?;
    }
    console.line("")
}

pub fn footer(skill: Skill, unavoidable: &[String], console: &mut Console) -> Outcome {
    let [telegraph, startup, active, recovery] = PHASES;
    console.line(format_args!(
        "Seconds: {telegraph} telegraph, {startup} startup, {active} active, {recovery} recovery. \
         React is from the telegraph's start to the hit."
    ))?;
    console.line(format_args!(
        "A player who reacts in {} s and walks at {} m/s meets {}.",
        skill.reaction,
        skill.speed,
        counted(unavoidable.len(), "unavoidable attack", "unavoidable attacks"),
    ))?;
    unavoidable.iter().try_for_each(|attack| console.line(format_args!("  {attack}")))
}

fn attack(attack: &AttackSheet, longest: f64, console: &mut Console) -> Outcome {
    let AttackSheet { id, damage, .. } = attack;
    console.line("")?;
    if attack.berserk_only {
        return console.line(format_args!("  {id}: the berserk explosion, damage {damage}"));
    }
    console.line(format_args!("  {}", words::heading(attack)))?;
    if attack.frames.is_empty() {
        return Ok(());
    }
    console.line("               telegraph startup active recovery  react  escape")?;
    let row = |frames: &Frames| {
        let Frames { telegraph, startup, active, recovery, .. } = frames;
        format!(
            "    {:10} {telegraph:9.3} {startup:7.3} {active:6.3} {recovery:8.3} {:>6}  {:11}  {}",
            frames.difficulty.name(),
            frames.react.map_or("-".into(), |react| format!("{react:.3}")),
            if attack.harmless { "harmless" } else { escape(frames) },
            timeline(frames, longest),
        )
    };
    attack.frames.iter().try_for_each(|frames| console.line(row(frames)))?;
    for ([from, to], words) in
        attack.frames.iter().take(1).flat_map(|it| words::moments(attack, it))
    {
        let until = if to > from { format!(" to {to:.3}") } else { String::new() };
        console.line(format_args!("    {:16}  {words}", format!("{from:.3}{until} s")))?;
    }
    if !attack.follow_up_frames.is_empty() {
        console.line("    as a follow-up:")?;
    }
    attack.follow_up_frames.iter().try_for_each(|frames| console.line(row(frames)))
}

fn escape(frames: &Frames) -> &'static str {
    match (frames.can_dodge, frames.can_walk_out) {
        _ if frames.react.is_none() => "never hits",
        (true, true) => "dodge, walk",
        (true, false) => "dodge",
        (false, true) => "walk",
        (false, false) => "UNAVOIDABLE",
    }
}

fn timeline(frames: &Frames, longest: f64) -> String {
    let [telegraph, startup, active, recovery] = PHASES;
    let opens = frames.telegraph + frames.startup;
    let only = [[opens, opens + frames.active]];
    let windows = frames.windows.as_deref().unwrap_or(&only);
    let mut ends = vec![(frames.telegraph, telegraph)];
    ends.extend(windows.iter().flat_map(|&[opens, closes]| [(opens, startup), (closes, active)]));
    ends.extend([(opens, startup), (frames.total, recovery)]);
    let mut bar = Vec::new();
    for (time, mark) in ends {
        // However short a window is, it is seen.
        let least = bar.len() + usize::from(mark == active);
        bar.resize(column(time, longest).max(least), mark);
    }
    bar.into_iter().collect()
}

fn bars(sheet: &Sheet, console: &mut Console) -> Outcome {
    let drawn = sheet.attacks.iter().filter(|attack| attack.opener && !attack.berserk_only);
    let Some(farthest) = drawn.clone().map(|attack| attack.max_range).reduce(f64::max) else {
        return console.line("  It opens with no attack.");
    };
    console.line(format_args!("  {:WIDTH$} {farthest} m", "  0"))?;
    for attack in drawn {
        let start = column(attack.min_range, farthest).min(WIDTH - 1);
        let length = column(attack.max_range, farthest).saturating_sub(start).max(1);
        let bar = " ".repeat(start) + &"━".repeat(length);
        console.line(format_args!("    {bar:WIDTH$}  {}", attack.id))?;
    }
    Ok(())
}

fn chances(bands: &[Stretch], console: &mut Console) -> Outcome {
    for stretch in bands {
        let chances = stretch.chances.iter();
        let chances: Vec<_> =
            chances.map(|it| format!("{} {:.0}%", it.attack, it.chance * 100.0)).collect();
        let chances = if chances.is_empty() { "no attack".into() } else { chances.join(", ") };
        console.line(format_args!("    {} to {} m: {chances}", stretch.from, stretch.to))?;
    }
    Ok(())
}

fn column(value: f64, most: f64) -> usize {
    ((value / most * WIDTH as f64).round() as usize).min(WIDTH)
}
