//! The columns that `--to csv` gives the other fields of records.

use std::collections::HashMap;

/// The names of the first record's fields, since the header has to come first.
#[derive(Default)]
pub struct Columns {
    pub names: Vec<String>,
    /// The columns that have each name.
    places: HashMap<String, Vec<usize>>,
}

impl Columns {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut columns = Self::default();
        for (place, name) in names.into_iter().enumerate() {
            columns.names.push(name.to_owned());
            columns.places.entry(name.to_owned()).or_default().push(place);
        }
        columns
    }

    /// A value for each column, and `name=value` for each field that has none.
    pub fn arrange<'a>(
        &self,
        fields: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> (Vec<&'a str>, Vec<String>) {
        let mut placed = vec![""; self.names.len()];
        let mut others = Vec::new();
        let mut met = HashMap::new();
        for (name, value) in fields {
            let earlier: &mut usize = met.entry(name).or_default();
            match self.places.get(name).and_then(|places| places.get(*earlier)) {
                Some(&place) => placed[place] = value,
                None => others.push(format!("{name}={value}")),
            }
            *earlier += 1;
        }
        (placed, others)
    }
}
