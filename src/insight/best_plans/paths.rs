//! Lists the paths of a graph that has no cycles.

use crate::search::{Flow, Stop};

/// A node of a path, and the index of the edge by which the path leaves it.
#[derive(Clone, Copy)]
pub struct Hop<Node> {
    pub node: Node,
    pub edge: usize,
}

/// Visits each path from a root to a node with no edges. A plan can be too long for the call stack, so this keeps
/// its own.
pub fn each_path<Node: Copy>(
    root: Node,
    edge_count: impl Fn(Node) -> usize,
    follow: impl Fn(Hop<Node>) -> Node,
    mut visit: impl FnMut(&[Hop<Node>]) -> Result<Flow, Stop>,
) -> Result<(), Stop> {
    let mut path = vec![Hop { node: root, edge: 0 }];
    while let Some(&last) = path.last() {
        if last.edge < edge_count(last.node) {
            path.push(Hop { node: follow(last), edge: 0 });
            continue;
        }
        if edge_count(last.node) == 0 && visit(&path)? == Flow::Enough {
            break;
        }
        path.pop();
        if let Some(before) = path.last_mut() {
            before.edge += 1;
        }
    }
    Ok(())
}
