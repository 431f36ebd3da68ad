//! The one suite that every general engine runs.

use quadrille::cover::{BuildError, Builder, Problem};

#[test]
fn the_builder_reports_its_first_mistake() {
    let error = |fill: fn(&mut Builder<char, ()>)| {
        let mut builder = Problem::builder();
        builder.primary('a').secondary('x');
        fill(&mut builder);
        builder.build().unwrap_err()
    };
    assert!(matches!(error(|b| _ = b.primary('x')), BuildError::DuplicateItem { .. }));
    assert!(matches!(error(|b| _ = b.bounded('b', 0..=0)), BuildError::BadBounds { .. }));
    assert!(matches!(error(|b| _ = b.option((), ['b'])), BuildError::UnknownItem { .. }));
    assert!(matches!(error(|b| _ = b.option((), ['a', 'a'])), BuildError::RepeatedItem { .. }));
    let coloured = error(|b| _ = b.option((), []).colour('a', 1));
    assert!(matches!(coloured, BuildError::ColouredPrimary { .. }));
}
