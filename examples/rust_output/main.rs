//! Describes each operation on the command line, given by name or by decimal opcode.

#[path = "generated/rust/calculator.rs"]
mod calculator;

fn main() {
    for argument in std::env::args().skip(1) {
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
