//! A network namespace that has only loopback.

#[cfg(target_os = "linux")]
pub fn leave() -> anyhow::Result<bool> {
    use nix::sched::{CloneFlags, unshare};

    let (user, group) = (nix::unistd::geteuid(), nix::unistd::getegid());
    if unshare(CloneFlags::CLONE_NEWNET).is_err() {
        // Without privileges, it takes a user namespace.
        if unshare(CloneFlags::CLONE_NEWUSER | CloneFlags::CLONE_NEWNET).is_err() {
            return Ok(false);
        }
        // Some systems grant the namespace and no rights in it; files are still reached as the same user.
        let _ = std::fs::write("/proc/self/setgroups", "deny")
            .and_then(|()| std::fs::write("/proc/self/uid_map", format!("{user} {user} 1")))
            .and_then(|()| std::fs::write("/proc/self/gid_map", format!("{group} {group} 1")));
    }
    raise_loopback()?;
    Ok(true)
}

/// What `ip link set lo up` sends.
#[cfg(target_os = "linux")]
fn raise_loopback() -> anyhow::Result<()> {
    use std::os::fd::AsRawFd;

    use nix::{
        libc::{IFF_UP, NLM_F_REQUEST, RTM_NEWLINK},
        sys::socket::{AddressFamily, MsgFlags, SockFlag, SockProtocol, SockType, send, socket},
    };

    const LOOPBACK_INDEX: u32 = 1;
    let header = [
        &32u32.to_ne_bytes()[..],
        &RTM_NEWLINK.to_ne_bytes(),
        &(NLM_F_REQUEST as u16).to_ne_bytes(),
        &[0; 8],
    ];
    let link = [[0; 4], LOOPBACK_INDEX.to_ne_bytes(), IFF_UP.to_ne_bytes(), IFF_UP.to_ne_bytes()];
    let socket = socket(
        AddressFamily::Netlink,
        SockType::Raw,
        SockFlag::SOCK_CLOEXEC,
        SockProtocol::NetlinkRoute,
    )?;
    send(socket.as_raw_fd(), &[header.concat(), link.concat()].concat(), MsgFlags::empty())?;
    Ok(())
}

#[cfg(not(target_os = "linux"))]
pub fn leave() -> anyhow::Result<bool> {
    Ok(false)
}
