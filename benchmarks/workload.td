// The table of workload.yaml. workload.py adds the base opcodes.
include "llvm/TableGen/SearchableTable.td"

class Encoding<int n, bit separate> { bits<8> Number = n; bit NSA = separate; }
class BaseOpcode<int n, bit writes> { bits<16> Number = n; bit Store = writes; }

def GFX6 : Encoding<0, 0>;
def GFX8 : Encoding<1, 0>;
def GFX10 : Encoding<2, 1>;
def GFX11 : Encoding<3, 1>;
def GFX12 : Encoding<4, 1>;

class Image<BaseOpcode op, Encoding form, int data, int addr> {
  bits<32> Opcode = !add(!mul(200, !cast<int>(op.Number)), !mul(25, !sub(addr, 1)),
                         !mul(5, !sub(data, 1)), !cast<int>(form.Number));
  BaseOpcode Base = op;
  Encoding Enc = form;
  bits<8> VData = data;
  bits<8> VAddr = addr;
  bits<8> Operands = !add(!if(form.NSA, addr, 1), !cast<int>(op.Store));
  string Name = NAME;
}

multiclass Images<BaseOpcode op> {
  foreach data = 1...5 in
    foreach addr = 1...8 in
      if !not(!and(!add(!cast<int>(op.Number), data, addr), 1)) then
        foreach form = [GFX6, GFX8, GFX10, GFX11, GFX12] in
          def _V#data#_A#addr#_#form : Image<op, form, data, addr>;
}

let ValueField = "Number" in {
  def BaseOpcodeEnum : GenericEnum { let FilterClass = "BaseOpcode"; }
  def EncodingEnum : GenericEnum { let FilterClass = "Encoding"; }
}

def ImageTable : GenericTable {
  let FilterClass = "Image";
  let CppTypeName = "ImageInfo";
  let Fields = ["Opcode", "Base", "Enc", "VData", "VAddr", "Operands", "Name"];
  string TypeOf_Base = "BaseOpcodeEnum";
  string TypeOf_Enc = "EncodingEnum";
  let PrimaryKey = ["Base", "Enc", "VData", "VAddr"];
  let PrimaryKeyName = "getImage";
}

let Table = ImageTable in {
  def getImageByOpcode : SearchIndex { let Key = ["Opcode"]; }
  def getImageByName : SearchIndex { let Key = ["Name"]; }
}
