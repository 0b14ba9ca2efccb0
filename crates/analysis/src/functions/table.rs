//! Every function's signature, in name order.

use md5::Md5;
use sha1::Sha1;
use sha2::{Sha256, Sha512};

use super::encoding::{base64, base64_digest, hex_digest};
use super::{
    Flow, Function, Parameter, ValueType, choosing, collections, combining, dates, encoding,
    filesystem, format, json, network, numbers, patterns, searching, sensitivity, strings, yaml,
};
use crate::{Marks, Type};

/// `[least, most]` or `[least, ..]` follows the parameters when the number of arguments varies.
macro_rules! functions {
    ($($name:ident($($parameter:ident: $ty:ident),*) $([$($arity:tt)*])? -> $returns:ident
        = $flow:ident($body:expr);)*) => {
        &[$({
            const PARAMETERS: &[Parameter] =
                &[$(Parameter { name: stringify!($parameter), ty: ValueType::$ty }),*];
            let (min_arguments, max_arguments) = arity!(PARAMETERS $(, $($arity)*)?);
            Function {
                name: stringify!($name),
                parameters: PARAMETERS,
                min_arguments,
                max_arguments,
                returns: ValueType::$returns,
                flow: Flow::$flow,
                body: $body,
            }
        }),*]
    };
}

macro_rules! arity {
    ($parameters:ident) => {
        ($parameters.len(), Some($parameters.len()))
    };
    ($parameters:ident, $min:literal, ..) => {
        ($min, None)
    };
    ($parameters:ident, $min:literal, $max:literal) => {
        ($min, Some($max))
    };
}

const DRAWN_AT_APPLY: Marks = Marks::VOLATILE.union(Marks::APPLY_TIME);

pub(super) static FUNCTIONS: &[Function] = functions! {
    abs(number: Number) -> Number = Computed(|call| numbers::map(call, f64::abs));
    abspath(path: String) -> String = Computed(|call| call.unknown());
    alltrue(list: Bools) -> Bool = Decided(|call| searching::quantify(call, false));
    anytrue(list: Bools) -> Bool = Decided(|call| searching::quantify(call, true));
    base64decode(string: String) -> String = Computed(encoding::base64decode);
    base64encode(string: String) -> String = Computed(|call| encoding::of_text(call, base64));
    base64gunzip(string: String) -> String = Computed(|call| call.unknown());
    base64gzip(string: String) -> String = Computed(|call| call.unknown());
    base64sha256(string: String) -> String = Computed(|call| encoding::of_text(call, base64_digest::<Sha256>));
    base64sha512(string: String) -> String = Computed(|call| encoding::of_text(call, base64_digest::<Sha512>));
    basename(path: String) -> String = Computed(filesystem::basename);
    bcrypt(string: String, cost: Number) [1, 2] -> String = Inspected(|call| call.unknown_with(DRAWN_AT_APPLY));
    can(expression: Nullable) -> Bool = Computed(|call| call.unknown());
    ceil(number: Number) -> Number = Computed(|call| numbers::map(call, f64::ceil));
    chomp(string: String) -> String = Computed(|call| call.str(call.text(0).trim_end_matches(['\r', '\n'])));
    chunklist(list: List, size: Number) -> List = Rearranged(collections::chunklist);
    cidrcontains(prefix: String, address: String) -> Bool = Computed(network::cidrcontains);
    cidrhost(prefix: String, hostnum: Number) -> String = Computed(network::cidrhost);
    cidrnetmask(prefix: String) -> String = Computed(network::cidrnetmask);
    cidrsubnet(prefix: String, newbits: Number, netnum: Number) -> String = Computed(network::cidrsubnet);
    cidrsubnets(prefix: String, newbits: Number) [1, ..] -> Strings = Computed(network::cidrsubnets);
    coalesce(values: Nullable) [1, ..] -> Any = Passed(choosing::coalesce);
    coalescelist(lists: Nullable) [1, ..] -> Any = Passed(choosing::coalescelist);
    compact(list: Strings) -> Strings = Inspected(searching::compact);
    concat(lists: Any) [1, ..] -> List = Rearranged(combining::concat);
    contains(list: Any, value: Any) -> Bool = Decided(searching::contains);
    convert(value: Nullable, type: Nullable) -> Nullable = Computed(|call| call.unknown());
    csvdecode(string: String) -> List = Computed(encoding::csvdecode);
    dirname(path: String) -> String = Computed(filesystem::dirname);
    distinct(list: List) -> List = Inspected(searching::distinct);
    element(list: Any, index: Number) -> Nullable = Passed(choosing::element);
    endswith(string: String, suffix: String) -> Bool = Computed(|call| call.bool(call.text(0).ends_with(call.text(1))));
    ephemeralasnull(value: Nullable) -> Nullable = Passed(sensitivity::ephemeralasnull);
    file(path: String) -> String = Inspected(|call| call.unknown_with(Marks::FILE));
    filebase64(path: String) -> String = Inspected(|call| filesystem::of_file(call, base64));
    filebase64sha256(path: String) -> String = Inspected(|call| filesystem::of_file(call, base64_digest::<Sha256>));
    filebase64sha512(path: String) -> String = Inspected(|call| filesystem::of_file(call, base64_digest::<Sha512>));
    fileexists(path: String) -> Bool = Inspected(filesystem::fileexists);
    filemd5(path: String) -> String = Inspected(|call| filesystem::of_file(call, hex_digest::<Md5>));
    fileset(path: String, pattern: String) -> StringSet = Inspected(filesystem::fileset);
    filesha1(path: String) -> String = Inspected(|call| filesystem::of_file(call, hex_digest::<Sha1>));
    filesha256(path: String) -> String = Inspected(|call| filesystem::of_file(call, hex_digest::<Sha256>));
    filesha512(path: String) -> String = Inspected(|call| filesystem::of_file(call, hex_digest::<Sha512>));
    flatten(list: Any) -> List = Passed(combining::flatten);
    floor(number: Number) -> Number = Computed(|call| numbers::map(call, f64::floor));
    format(format: String, values: Nullable) [1, ..] -> String = Inspected(format::format);
    formatdate(format: String, timestamp: String) -> String = Computed(dates::formatdate);
    formatlist(format: String, values: Nullable) [1, ..] -> Strings = Passed(format::formatlist);
    indent(spaces: Number, string: String) -> String = Computed(strings::indent);
    index(list: Any, value: Any) -> Number = Decided(searching::index);
    issensitive(value: Nullable) -> Bool = Passed(sensitivity::issensitive);
    join(separator: String, lists: Strings) [2, ..] -> String = Computed(strings::join);
    jsondecode(string: String) -> Nullable = Computed(json::decode);
    jsonencode(value: Nullable) -> String = Computed(json::encode);
    keys(map: Any) -> Strings = Rearranged(collections::keys);
    length(value: Any) -> Number = Counted(collections::length);
    log(number: Number, base: Number) -> Number = Computed(numbers::log);
    lookup(map: Any, key: String, default: Nullable) [2, 3] -> Nullable = Passed(choosing::lookup);
    lower(string: String) -> String = Computed(strings::lower);
    matchkeys(values: List, keys: List, searchset: List) -> List = Passed(searching::matchkeys);
    max(numbers: Number) [1, ..] -> Number = Computed(|call| numbers::extreme(call, f64::max));
    md5(string: String) -> String = Computed(|call| encoding::of_text(call, hex_digest::<Md5>));
    merge(maps: Nullable) [0, ..] -> Map = Rearranged(combining::merge);
    min(numbers: Number) [1, ..] -> Number = Computed(|call| numbers::extreme(call, f64::min));
    nonsensitive(value: Nullable) -> Nullable = Passed(sensitivity::nonsensitive);
    one(list: Any) -> Nullable = Passed(choosing::one);
    parseint(string: Any, base: Number) -> Number = Computed(numbers::parseint);
    pathexpand(path: String) -> String = Computed(|call| call.unknown());
    plantimestamp() -> String = Inspected(|call| call.unknown_with(Marks::VOLATILE));
    pow(number: Number, power: Number) -> Number = Computed(numbers::pow);
    range(bounds: Number) [1, 3] -> Numbers = Computed(numbers::range);
    regex(pattern: String, string: String) -> Any = Inspected(patterns::regex);
    regexall(pattern: String, string: String) -> List = Inspected(patterns::regexall);
    replace(string: String, substring: String, replacement: String) -> String = Computed(patterns::replace);
    reverse(list: Any) -> List = Rearranged(collections::reverse);
    rsadecrypt(ciphertext: String, privatekey: String) -> String = Computed(|call| call.unknown());
    sensitive(value: Nullable) -> Nullable = Passed(|call| Ok(call.make.pass(call.arguments[0], Marks::SENSITIVE)));
    setintersection(sets: Set) [1, ..] -> Set = Inspected(|call| searching::filter_set(call, true));
    setproduct(sets: Any) [2, ..] -> Any = Rearranged(combining::setproduct);
    setsubtract(set: Set, removed: Set) -> Set = Inspected(|call| searching::filter_set(call, false));
    setunion(sets: Set) [1, ..] -> Set = Inspected(combining::setunion);
    sha1(string: String) -> String = Computed(|call| encoding::of_text(call, hex_digest::<Sha1>));
    sha256(string: String) -> String = Computed(|call| encoding::of_text(call, hex_digest::<Sha256>));
    sha512(string: String) -> String = Computed(|call| encoding::of_text(call, hex_digest::<Sha512>));
    signum(number: Number) -> Number = Computed(|call| Ok(call.make.number(call.integer(0)?.signum() as f64)));
    slice(list: Any, start: Number, end: Number) -> List = Rearranged(collections::slice);
    sort(list: Strings) -> Strings = Rearranged(searching::sort);
    split(separator: String, string: String) -> Strings = Computed(strings::split);
    startswith(string: String, prefix: String) -> Bool = Decided(strings::startswith);
    strcontains(string: String, substring: String) -> Bool = Computed(|call| call.bool(call.text(0).contains(call.text(1))));
    strrev(string: String) -> String = Computed(strings::strrev);
    substr(string: String, offset: Number, length: Number) -> String = Computed(strings::substr);
    sum(list: Numbers) -> Number = Computed(numbers::sum);
    templatefile(path: String, vars: Any) -> Nullable = Inspected(|call| call.unknown_with(Marks::FILE));
    templatestring(template: String, vars: Any) -> String = Computed(|call| call.unknown());
    textdecodebase64(string: String, encoding: String) -> String = Computed(encoding::textdecodebase64);
    textencodebase64(string: String, encoding: String) -> String = Computed(encoding::textencodebase64);
    timeadd(timestamp: String, duration: String) -> String = Computed(dates::timeadd);
    timecmp(timestamp: String, other: String) -> Number = Computed(dates::timecmp);
    timestamp() -> String = Inspected(|call| call.unknown_with(DRAWN_AT_APPLY));
    title(string: String) -> String = Computed(strings::title);
    tobool(value: Nullable) -> Bool = Passed(|call| call.convert(0, Type::Bool));
    tolist(value: Nullable) -> List = Passed(|call| call.convert(0, Type::List(&Type::Any)));
    tomap(value: Nullable) -> Map = Passed(|call| call.convert(0, Type::Map(&Type::Any)));
    tonumber(value: Nullable) -> Number = Passed(|call| call.convert(0, Type::Number));
    toset(value: Nullable) -> Set = Passed(|call| call.convert(0, Type::Set(&Type::Any)));
    tostring(value: Nullable) -> String = Passed(|call| call.convert(0, Type::String));
    transpose(map: MapOfStrings) -> MapOfStrings = Computed(collections::transpose);
    trim(string: String, characters: String) -> String = Computed(strings::trim);
    trimprefix(string: String, prefix: String) -> String = Computed(|call| strings::strip(call, str::strip_prefix));
    trimspace(string: String) -> String = Computed(|call| call.str(call.text(0).trim()));
    trimsuffix(string: String, suffix: String) -> String = Computed(|call| strings::strip(call, str::strip_suffix));
    try(expressions: Nullable) [1, ..] -> Nullable = Computed(|call| call.unknown());
    upper(string: String) -> String = Computed(strings::upper);
    urldecode(string: String) -> String = Computed(encoding::urldecode);
    urlencode(string: String) -> String = Computed(encoding::urlencode);
    uuid() -> String = Inspected(|call| call.unknown_with(DRAWN_AT_APPLY));
    uuidv5(namespace: String, name: String) -> String = Computed(encoding::uuidv5);
    values(map: Any) -> List = Rearranged(collections::values);
    yamldecode(string: String) -> Nullable = Computed(yaml::decode);
    yamlencode(value: Nullable) -> String = Computed(yaml::encode);
    zipmap(keys: Strings, values: Any) -> Map = Passed(combining::zipmap);
};
