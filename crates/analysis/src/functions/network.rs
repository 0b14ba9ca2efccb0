//! Address prefixes.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ipnet::IpNet;

use super::Call;
use crate::Outcome;

/// Terraform reads `010` as ten, where the standard library refuses it.
fn parse_address(text: &str) -> Option<IpAddr> {
    text.parse().ok().or_else(|| {
        let octets: Option<Vec<u8>> = text.split('.').map(parse_decimal).collect();
        Some(<[u8; 4]>::try_from(octets?).ok()?.into())
    })
}

fn parse_decimal(digits: &str) -> Option<u8> {
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

fn parse_prefix(text: &str) -> Option<IpNet> {
    let (address, length) = text.split_once('/')?;
    Some(IpNet::new(parse_address(address)?, parse_decimal(length)?).ok()?.trunc())
}

fn prefix_argument<'a>(call: &Call<'a, '_>) -> Outcome<'a, IpNet> {
    parse_prefix(call.text(0))
        .map_or_else(|| call.refuse(0, "is not in CIDR notation, like 10.0.0.0/16"), Ok)
}

/// The address this far into the prefix.
fn address_at(prefix: IpNet, offset: u128) -> IpAddr {
    match prefix.network() {
        IpAddr::V4(start) => Ipv4Addr::from_bits(start.to_bits() | offset as u32).into(),
        IpAddr::V6(start) => Ipv6Addr::from_bits(start.to_bits() | offset).into(),
    }
}

fn host_bits(prefix: IpNet) -> u32 {
    u32::from(prefix.max_prefix_len() - prefix.prefix_len())
}

/// The largest number of this many bits.
fn largest(bits: u32) -> u128 {
    u128::MAX.checked_shr(128 - bits).unwrap_or(0)
}

fn new_bits<'a>(call: &Call<'a, '_>, prefix: IpNet, position: usize) -> Outcome<'a, u32> {
    match u32::try_from(call.size(position)?) {
        Ok(bits) if bits <= host_bits(prefix) => Ok(bits),
        _ => call.refuse(
            position,
            format_args!("makes a prefix longer than /{}", prefix.max_prefix_len()),
        ),
    }
}

fn subnet(prefix: IpNet, new_bits: u32, offset: u128) -> String {
    format!("{}/{}", address_at(prefix, offset), u32::from(prefix.prefix_len()) + new_bits)
}

pub fn cidrhost<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    let (prefix, number) = (prefix_argument(call)?, call.integer(1)?);
    let last = largest(host_bits(prefix));
    let offset = u128::try_from(number)
        .ok()
        .or_else(|| last.checked_sub(u128::from(number.unsigned_abs()) - 1));
    match offset.filter(|offset| *offset <= last) {
        Some(offset) => call.string(&address_at(prefix, offset).to_string()),
        None => call.refuse(1, "is beyond the addresses of the prefix"),
    }
}

pub fn cidrnetmask<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    match prefix_argument(call)? {
        IpNet::V4(prefix) => call.string(&prefix.netmask().to_string()),
        IpNet::V6(_) => call.refuse(0, "must be an IPv4 prefix"),
    }
}

pub fn cidrsubnet<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    let prefix = prefix_argument(call)?;
    // Terraform accepts negative numbers, with results that follow no rule.
    if call.integer(1)? < 0 || call.integer(2)? < 0 {
        return call.unknown();
    }
    let (bits, number) = (new_bits(call, prefix, 1)?, call.size(2)? as u128);
    if number > largest(bits) {
        return call.refuse(2, "does not fit in `newbits` bits");
    }
    call.string(&subnet(prefix, bits, number.checked_shl(host_bits(prefix) - bits).unwrap_or(0)))
}

pub fn cidrsubnets<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    let prefix = prefix_argument(call)?;
    let mut free = Some(0_u128);
    let subnets = call.make.try_slice((1..call.arguments.len()).map(|position| {
        let bits @ 1..=32 = new_bits(call, prefix, position)? else {
            return call.refuse(position, "must be between 1 and 32");
        };
        let size = 1 << (host_bits(prefix) - bits);
        let start = free.and_then(|free| free.checked_next_multiple_of(size));
        let Some(start) = start.filter(|start| *start <= largest(host_bits(prefix))) else {
            return call.refuse(position, format_args!("leaves no room for subnet {position}"));
        };
        free = start.checked_add(size);
        call.string(&subnet(prefix, bits, start))
    }))?;
    Ok(call.make.list(subnets.iter().copied()))
}

pub fn cidrcontains<'a>(call: &Call<'a, '_>) -> Outcome<'a> {
    let (outer, text) = (prefix_argument(call)?, call.text(1));
    match parse_prefix(text).or_else(|| parse_address(text).map(IpNet::from)) {
        Some(inner) if inner.max_prefix_len() == outer.max_prefix_len() => {
            call.bool(outer.contains(&inner))
        }
        Some(_) => call.refuse(1, "must be of the same family as `prefix`"),
        None => call.refuse(1, "is neither an address nor a prefix"),
    }
}
