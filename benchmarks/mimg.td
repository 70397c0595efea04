// MIMGInfoTable with LLVM's two indices, and its names. c_lookups.py adds the rows.
include "llvm/TableGen/SearchableTable.td"

class Variant<int opcode, int base, int encoding, int data, int addr, int operands> {
  bits<16> Opcode = opcode;
  bits<16> Base = base;
  bits<8> Encoding = encoding;
  bits<8> VData = data;
  bits<8> VAddr = addr;
  bits<8> Operands = operands;
  string Name = NAME;
}

let FilterClass = "Variant" in {
  def MIMGInfoTable : GenericTable {
    let CppTypeName = "MIMGInfo";
    let Fields = ["Opcode", "Base", "Encoding", "VData", "VAddr", "Operands"];
    let PrimaryKey = ["Base", "Encoding", "VData", "VAddr"];
    let PrimaryKeyName = "getMIMGOpcodeHelper";
  }
  def MIMGNames : GenericTable {
    let CppTypeName = "MIMGName";
    let Fields = ["Opcode", "Name"];
  }
}

def getMIMGInfo : SearchIndex { let Table = MIMGInfoTable; let Key = ["Opcode"]; }
def getMIMGByName : SearchIndex { let Table = MIMGNames; let Key = ["Name"]; }
