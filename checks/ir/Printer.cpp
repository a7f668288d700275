#include "ir/Spelling.h"
#include "ir/Text.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy::ir {
namespace {

class Printer {
public:
  Printer(const Module &M, llvm::raw_ostream &Out, llvm::StringRef Root)
      : M(M), Out(Out), Root(Root.rtrim('/')) {}

  void module() {
    Out << "module";
    path(M.Source);
    path(M.Output);
    Out << ' ' << M.ThrustVersion << (M.TestsArch ? " arch\n" : "\n");
    for (const Global &G : M.Globals)
      global(G);
    for (const Class &C : M.Classes)
      polymorphicClass(C);
    for (const Annotation &A : M.Annotations) {
      Out << "annotation";
      string(A.Of);
      string(A.Space);
      Out << '\n';
    }
    for (const Function &F : M.Functions)
      function(F);
    for (const Finding &F : M.Findings)
      finding(F);
    for (const Module &Twin : M.DeviceSide) {
      Out << "\ndeviceside\n";
      Printer(Twin, Out, Root).module();
    }
  }

private:
  void quoted(llvm::StringRef Text) {
    Out << " \"";
    llvm::printEscapedString(Text, Out);
    Out << '"';
  }
  void string(StringId Id) { quoted(M.text(Id)); }

  void path(llvm::StringRef Path) {
    llvm::StringRef Relative = Path;
    bool IsInside = !Root.empty() && Relative.consume_front(Root) &&
                    Relative.consume_front("/");
    quoted(IsInside ? Relative : Path);
  }

  /// The file is named only where it changes.
  void place(llvm::StringRef File, unsigned Line, unsigned Column,
             unsigned Offset) {
    if (Line == 0)
      return;
    if (File != LastFile) {
      Out << " in";
      path(LastFile = File);
    }
    Out << " @" << Line << ':' << Column << ':' << Offset;
  }
  void place(Position P) { place(M.text(P.File), P.Line, P.Column, P.Offset); }
  void place(const Location &L) { place(L.File, L.Line, L.Column, L.Offset); }

  template <typename Enum>
  void word(llvm::ArrayRef<llvm::StringLiteral> Words, Enum E) {
    Out << ' ' << Words[static_cast<size_t>(E)];
  }

  void global(const Global &G) {
    Out << "variable";
    string(G.Symbol);
    string(G.Name);
    word(spelling::Storages, G.Space);
    word(spelling::Linkages, G.Link);
    Out << ' ' << G.Size << (G.IsDefined ? " defined" : "")
        << (G.IsReadOnly ? " readonly" : "") << (G.IsDynamic ? " dynamic" : "");
    if (G.Initializer)
      string(G.Initializer);
    place(G.Where);
    Out << '\n';
  }

  void polymorphicClass(const Class &C) {
    Out << "class";
    string(C.Symbol);
    string(C.Name);
    Out << (C.IsSealed ? " sealed\n" : "\n");
    for (const VirtualEntry &E : C.Virtuals) {
      Out << "  virtual";
      string(E.Key);
      string(E.Target);
      Out << ' ' << E.Offset << '\n';
    }
    for (StringId Writer : C.UnseenWriters) {
      Out << "  writer";
      string(Writer);
      Out << '\n';
    }
  }

  void function(const Function &F) {
    Out << "\ndefine";
    string(F.Symbol);
    string(F.Name);
    word(spelling::FunctionKinds, F.Kind);
    word(spelling::Linkages, F.Link);
    if (F.Class)
      string(F.Class);
    if (F.MaxThreads)
      Out << ' ' << F.MaxThreads;
    place(F.Where);
    Out << '\n';
    for (const Parameter &P : F.Parameters) {
      Out << "  parameter";
      string(P.Name);
      Out << ' ' << P.Size << (P.IsObject ? " object" : "");
      if (P.Holds != Scalar::Integer)
        word(spelling::Scalars, P.Holds);
      Out << '\n';
    }
    for (const Statement &S : F.Statements) {
      Out << "  statement " << S.Parent;
      string(S.Separator);
      place(S.Begin);
      Out << '\n';
    }
    for (const OpenLaunch &L : F.OpenLaunches) {
      Out << "  openlaunch" << (L.HasSharedBytes ? " sized" : "");
      string(L.Includes);
      for (Position P : {L.Where, L.End, L.NextInclude})
        place(P);
      Out << '\n';
    }
    for (const Instruction &I : F.Body)
      instruction(F, I);
  }

  void instruction(const Function &F, const Instruction &I) {
    Out << ' ';
    if (I.Result)
      Out << " %" << I.Result << " =";
    word(spelling::Opcodes, I.Op);
    for (auto [Bit, Word] : llvm::enumerate(spelling::Flags))
      if (I.Flags >> Bit & 1)
        Out << ' ' << Word;
    if (I.Name)
      string(I.Name);
    if (I.Number || I.Op == Opcode::Const)
      Out << ' ' << I.Number;
    for (const Operand &O : F.operands(I))
      operand(O);
    if (I.Alignment)
      Out << " align " << I.Alignment;
    if (I.Statement)
      Out << " #" << I.Statement;
    place(I.Where);
    Out << '\n';
  }

  void operand(const Operand &O) {
    Out << " %" << O.Value;
    if (O.Text)
      string(O.Text);
    if (O.PointeeSize)
      Out << " to " << O.PointeeSize;
    if (O.Extent)
      Out << " extent " << O.Extent;
    if (O.ValidUntil)
      Out << " until " << O.ValidUntil;
    if (O.ReadOnly)
      Out << " readonly";
  }

  void finding(const Finding &F) {
    Out << "\nfinding";
    quoted(F.Check);
    word(spelling::Severities, F.Shown);
    quoted(F.Message);
    quoted(F.Function);
    place(F.Where);
    Out << '\n';
    for (const Note &N : F.Notes) {
      Out << "  note";
      quoted(N.Message);
      place(N.Where);
      Out << '\n';
    }
    for (const Edit &E : F.Fix) {
      Out << "  edit " << E.Length;
      quoted(E.Text);
      place(E.Where);
      Out << '\n';
    }
    if (F.Replayed)
      witness(*F.Replayed);
  }

  void extents(const Witness::Extent &First, const Witness::Extent &Second) {
    for (uint32_t Number : llvm::concat<const uint32_t>(First, Second))
      Out << ' ' << Number;
  }

  void witness(const Witness &W) {
    Out << "  witness";
    quoted(W.Kernel);
    extents(W.Grid, W.Block);
    quoted(W.Memory);
    Out << ' ' << W.Offset;
    if (W.SharedBytes)
      Out << ' ' << *W.SharedBytes;
    for (const Witness::Argument &A : W.Arguments) {
      quoted(A.Name);
      Out << ' ' << A.Value;
    }
    for (const Witness::Thread &T : W.Threads) {
      Out << " thread";
      extents(T.BlockIndex, T.ThreadIndex);
    }
    Out << '\n';
  }

  const Module &M;
  llvm::raw_ostream &Out;
  llvm::StringRef Root;
  llvm::StringRef LastFile;
};

} // namespace

void print(const Module &M, llvm::raw_ostream &Out, llvm::StringRef Root) {
  Printer(M, Out, Root).module();
}

} // namespace cudatidy::ir
