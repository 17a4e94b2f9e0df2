//! How much memory this process may use.

/// The least of the process's limits, its control group's and the machine's memory, where known.
pub fn usable_memory() -> Option<u64> {
    resource_limits().into_iter().chain(group_limits()).chain(installed()).min()
}

#[cfg(unix)]
fn resource_limits() -> Vec<u64> {
    use rustix::process::{Resource, getrlimit};
    // OpenBSD has no limit on the address space.
    let resources = [
        #[cfg(not(target_os = "openbsd"))]
        Resource::As,
        Resource::Data,
    ];
    resources.into_iter().filter_map(|resource| getrlimit(resource).current).collect()
}

#[cfg(not(unix))]
fn resource_limits() -> Vec<u64> {
    Vec::new()
}

fn group_limits() -> Vec<u64> {
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let mut limits = Vec::new();
    for line in groups.lines() {
        let (root, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        for folder in std::path::Path::new(group).ancestors() {
            let written = std::fs::read_to_string(format!("{root}{}/{file}", folder.display()));
            limits.extend(written.ok().and_then(|limit| limit.trim().parse::<u64>().ok()));
        }
    }
    limits
}

fn installed() -> Option<u64> {
    let report = std::fs::read_to_string("/proc/meminfo").ok()?;
    let kib: u64 = report.strip_prefix("MemTotal:")?.split_whitespace().next()?.parse().ok()?;
    Some(kib * 1024)
}
