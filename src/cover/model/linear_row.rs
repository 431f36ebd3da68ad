//! Names for the sums of options that every cover keeps within bounds, so that an engine can tell a proof
//! which of them it has combined.

/// Two items that are covered once, and whose options all give a colour to a third item. A cover has
/// equally many options of the two that give it `colour`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Agreement {
    /// The sum has the options of the first item, less those of the second.
    pub deciders: [u32; 2],
    pub item: u32,
    pub colour: u32,
}

#[derive(Clone)]
pub(crate) enum LinearRow {
    /// The options of an item without colours, by their weights.
    Item(u32),
    Agreement(Agreement),
    /// Options of which any two share an item that has no room for both.
    AtMostOne(Vec<u32>),
}
