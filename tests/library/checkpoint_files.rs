//! A checkpoint's file has one writer, and costs no other file.

use std::fs;
use std::io::ErrorKind;

use quadrille::{Checkpoint, CheckpointFile, Shard};

use crate::cover::parse;

fn checkpoint() -> Checkpoint {
    parse("a/a/a").search().checkpoint(Shard::WHOLE).unwrap().value.unwrap()
}

#[test]
fn saving_touches_no_neighbour_and_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let neighbours = ["run.tmp", "run.0.tmp", "run.1.tmp", "target"];
    for name in &neighbours {
        fs::write(path(name), name).unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(path("target"), path("run.2.tmp")).unwrap();
    let before = fs::read_dir(&folder).unwrap().count();

    checkpoint().save(path("run")).unwrap();
    let (mut file, stored) = CheckpointFile::open(path("run")).unwrap();
    assert_eq!(stored, Some(checkpoint()));
    file.save(&checkpoint()).unwrap();
    assert!(neighbours.iter().all(|name| fs::read_to_string(path(name)).unwrap() == *name));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), before + 1);
}

#[test]
fn a_second_writer_is_refused_until_the_first_has_gone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    let open = || CheckpointFile::open(&path).map(|opened| opened.0);
    // Both start before there is a file.
    let mut first = open().unwrap();
    let mut second = open().unwrap();
    for _ in 0..3 {
        first.save(&checkpoint()).unwrap();
        assert_eq!(second.save(&checkpoint()).unwrap_err().kind(), ErrorKind::ResourceBusy);
        assert_eq!(open().unwrap_err().kind(), ErrorKind::ResourceBusy);
    }
    drop(first);
    open().unwrap();
}
