//! Describes each operation on the command line, given by name or by decimal opcode.
//! An argument such as `x0121` is machine code in hexadecimal, and is decoded.

#[path = "generated/rust/calculator.rs"]
mod calculator;

fn decode(hex: &str) -> Option<String> {
    let byte = |at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok();
    let bytes: Vec<u8> = (0..hex.len()).step_by(2).map(byte).collect::<Option<_>>()?;
    let found = calculator::decode_op(&bytes)?;
    let operands = found.operands.iter().map(|(name, value)| format!(" {}={}", name, value));
    Some(format!("{}{} ({} bytes)", found.row.name, operands.collect::<String>(), found.size))
}

fn main() {
    for argument in std::env::args().skip(1) {
        if let Some(text) = argument.strip_prefix('x').and_then(decode) {
            println!("{}", text);
            continue;
        }
        let found = match argument.parse() {
            Ok(opcode) => calculator::op_by_opcode(opcode),
            Err(_) => calculator::op_by_name(&argument),
        };
        match found {
            Some(op) => println!(
                "{} {:#04x} {:?} commutes={}: {}",
                op.name, op.opcode, op.unit, op.commutes, op.summary
            ),
            None => println!("{}: unknown", argument),
        }
    }
}
