//! Every number of the tuning files, at both ends of the range that `docs/tuning.md` states.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use ochre_core::Tick;
use ochre_files::GameAssets;
use ochre_level::Content;
use ochre_modes::{COOP, DEATHMATCH};
use ochre_records::Records;
use ochre_runner::{MatchPlan, start_local};
use ochre_sim::Now;
use ochre_testkit::{Sketch, TestRng, assets, registry};

use crate::app::with_bots;

const FILES: [&str; 4] = ["movement", "world", "weapons", "enemies"];

/// One number in one file.
#[derive(Clone, Debug)]
struct Field {
    file: String,
    name: String,
    digits: Range<usize>,
}

fn text(file: &str) -> String {
    String::from_utf8(assets().read(file).unwrap().to_vec()).unwrap()
}

fn fields() -> Vec<Field> {
    let mut fields = Vec::new();
    for file in FILES.map(|name| format!("tuning/{name}.ron")) {
        let text = text(&file);
        let starts = text
            .match_indices(|it: char| it.is_ascii_digit())
            .map(|(start, _)| start);
        for start in starts.filter(|start| text[..*start].ends_with([' ', '('])) {
            let (before, _) = text[..start].rsplit_once(':').unwrap();
            let length = text[start..].find(|it: char| !it.is_ascii_digit()).unwrap();
            let name = before.rsplit([' ', '(']).next().unwrap().into();
            fields.push(Field {
                file: file.clone(),
                name,
                digits: start..start + length,
            });
        }
    }
    fields
}

/// The least and the most of a field, from the manual's table.
fn stated_range(field: &Field) -> [u64; 2] {
    let (_, table) = include_str!("../../../../../docs/tuning.md")
        .split_once("## Ranges")
        .unwrap();
    let rows = table.lines().take_while(|row| !row.starts_with("## "));
    let mut rows =
        rows.filter(|row| row.starts_with('|') && row.contains(&format!("`{}`", field.name)));
    let row = rows
        .next()
        .unwrap_or_else(|| panic!("the manual gives no range for `{}`", field.name));
    let (least, most) = row.split('|').nth(1).unwrap().split_once(" to ").unwrap();
    [least, most].map(|number| number.trim().replace(',', "").parse().unwrap())
}

fn tuned(changes: &[(&Field, u64)]) -> GameAssets {
    let mut files = BTreeMap::new();
    for (field, value) in changes.iter().rev() {
        let text = files
            .entry(field.file.clone())
            .or_insert_with(|| text(&field.file));
        text.replace_range(field.digits.clone(), &value.to_string());
    }
    let overlay = files
        .into_iter()
        .map(|(file, text)| (file, text.as_bytes().into()))
        .collect();
    GameAssets {
        overlay: Arc::new(overlay),
        ..assets()
    }
}

#[test]
fn each_number_loads_at_both_ends_of_its_range_and_is_refused_by_name_beyond_them() {
    let folder = tempfile::tempdir().unwrap();
    let level = assets()
        .find_level(Sketch::new(". P #").save(folder.path()).to_str().unwrap())
        .unwrap();
    for field in fields() {
        let load =
            |value| Content::load(&tuned(&[(&field, value)]), registry(), &level, &[]).map(drop);
        let [least, most] = stated_range(&field);
        assert_eq!([load(least), load(most)], [Ok(()), Ok(())], "{field:?}");
        for value in least.checked_sub(1).into_iter().chain([most + 1]) {
            let error = load(value).unwrap_err().to_string();
            assert!(
                error.contains(&field.name) || error.contains("line"),
                "{field:?}: {error}"
            );
        }
    }
}

/// Bots play a level that has everything. `OCHRE_TUNINGS` sets how many mixes follow the fields
/// taken one at a time.
#[test]
fn bots_play_at_the_ends_of_every_range() {
    let (fields, folder) = (fields(), tempfile::tempdir().unwrap());
    let mut dice = TestRng::new(12);
    let ends = fields.iter().map(stated_range).collect::<Vec<_>>();
    // A field's name stands for it in every weapon, or in every enemy.
    let names: std::collections::BTreeSet<_> = fields
        .iter()
        .map(|field| (&field.file, &field.name))
        .collect();
    let mut trials: Vec<Vec<_>> = Vec::new();
    for (name, end) in names.iter().flat_map(|name| [(name, 0), (name, 1)]) {
        let named = fields
            .iter()
            .zip(&ends)
            .filter(|(field, _)| (&field.file, &field.name) == *name);
        trials.push(named.map(|(field, ends)| (field, ends[end])).collect());
    }
    for _ in 0..std::env::var("OCHRE_TUNINGS").map_or(30, |count| count.parse().unwrap()) {
        let odds = dice.roll(2..20);
        let pick = |(field, ends): (_, &[u64; 2])| {
            dice.one_in(odds)
                .then(|| (field, ends[dice.roll(0..2) as usize]))
        };
        trials.push(fields.iter().zip(&ends).filter_map(pick).collect());
    }

    for (seed, changes) in trials.iter().enumerate() {
        let assets = tuned(changes);
        for (mode, gravity) in [(COOP, true), (DEATHMATCH, seed % 4 < 2)] {
            println!(
                "{mode} with {:?}",
                Vec::from_iter(changes.iter().map(|(field, value)| (&field.name, value)))
            );
            let level = ochre_testkit::everything()
                .set("gravity", &gravity.to_string())
                .save(folder.path());
            let mut plan = MatchPlan::solo(assets.find_level(level.to_str().unwrap()).unwrap());
            plan.settings.mode = mode;
            plan.settings.seed = seed as u64;
            plan.autopilot = true;
            plan.bots = 2;
            let mut app = with_bots(assets.clone());
            start_local(
                app.world_mut(),
                plan.prepare(&assets, registry(), &Records::default())
                    .unwrap(),
            );
            (0..=300).for_each(|_| app.update());
            assert_eq!(app.world().resource::<Now>().0, Tick(300));
        }
    }
}
