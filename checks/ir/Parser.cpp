#include "ir/Spelling.h"
#include "ir/StringTable.h"
#include "ir/Text.h"
#include "ir/Verifier.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <charconv>

namespace cudatidy::ir {
namespace {

/// Reads one line at a time. After the first error every read gives a default.
class Parser {
public:
  explicit Parser(llvm::StringRef Root) : Root(Root) {}

  llvm::Expected<Module> module(llvm::StringRef Text) {
    for (unsigned Number = 1; !Text.empty(); ++Number) {
      std::tie(Rest, Text) = Text.split('\n');
      Rest = Rest.trim();
      if (!Rest.empty())
        line();
      if (!Rest.empty())
        expected("the end of the line");
      if (!Expected.empty())
        return llvm::createStringError("line " + llvm::Twine(Number) +
                                       ": expected " + Expected);
    }
    for (Function &F : M.Functions) {
      F.Body.shrink_to_fit();
      F.Operands.shrink_to_fit();
      // Each is written once, which bounds them by the size of the text.
      F.RegisterCount = 1 + F.Parameters.size();
      for (const Instruction &I : F.Body) {
        F.RegisterCount += I.Result != 0;
        F.LabelCount += I.Op == Opcode::Label;
      }
      if (llvm::Error E = verify(M, F))
        return E;
    }
    return std::move(M);
  }

private:
  void expected(llvm::StringRef What) {
    if (Expected.empty())
      Expected = What;
    Rest = "";
  }
  void advance(size_t Count) {
    for (Rest = Rest.drop_front(Count); at(' ');)
      Rest = Rest.drop_front();
  }
  bool at(char C) const { return !Rest.empty() && Rest.front() == C; }
  bool atNumber() const {
    return at('-') || (!Rest.empty() && llvm::isDigit(Rest.front()));
  }
  bool eat(char C) {
    if (!at(C))
      return false;
    advance(1);
    return true;
  }
  llvm::StringRef nextWord() const {
    return Rest.take_front(llvm::find_if_not(Rest, llvm::isLower) -
                           Rest.begin());
  }
  bool eat(llvm::StringRef Word) {
    if (!at(Word.front()) || nextWord() != Word)
      return false;
    advance(Word.size());
    return true;
  }

  std::optional<size_t> eatOneOf(llvm::ArrayRef<llvm::StringLiteral> Words) {
    llvm::StringRef Word = nextWord();
    if (Word.empty())
      return std::nullopt;
    // The first letter rules out most without a call.
    const auto *Found = llvm::find_if(Words, [&](llvm::StringRef Each) {
      return Each.front() == Word.front() && Each == Word;
    });
    if (Found == Words.end())
      return std::nullopt;
    advance(Word.size());
    return Found - Words.begin();
  }
  template <typename Enum>
  void word(llvm::ArrayRef<llvm::StringLiteral> Words, Enum &Into) {
    if (std::optional<size_t> Index = eatOneOf(Words))
      Into = static_cast<Enum>(*Index);
    else
      expected("a keyword");
  }

  template <typename Integer> void number(Integer &Into) {
    auto [End, Failure] = std::from_chars(Rest.begin(), Rest.end(), Into);
    if (Failure == std::errc())
      advance(End - Rest.begin());
    else
      expected("a number");
  }

  std::string quoted() {
    size_t End = Rest.find('"', 1);
    if (!at('"') || End == llvm::StringRef::npos) {
      expected("a string");
      return "";
    }
    llvm::StringRef Escaped = Rest.slice(1, End);
    advance(End + 1);
    std::string Text;
    while (!Escaped.empty()) {
      auto [Plain, Escape] = Escaped.split('\\');
      Text += Plain;
      Escaped = Escape;
      uint8_t Byte = '\\';
      if (Escape.empty())
        break;
      if (!Escaped.consume_front("\\")) {
        if (Escape.size() < 2 ||
            !llvm::tryGetHexFromNibbles(Escape[0], Escape[1], Byte))
          expected("two hex digits");
        Escaped = Escape.substr(2);
      }
      Text += static_cast<char>(Byte);
    }
    return Text;
  }
  StringId string() { return Strings.intern(quoted()); }
  StringId optionalString() { return at('"') ? string() : 0; }

  std::string path() {
    std::string Path = quoted();
    if (Root.empty() || Path.empty() || llvm::sys::path::is_absolute(Path))
      return Path;
    return (Root.rtrim('/') + "/" + Path).str();
  }

  Position place() {
    if (eat("in"))
      LastFile = Strings.intern(path());
    Position P;
    if (!eat('@'))
      return P;
    P.File = LastFile;
    number(P.Line);
    if (eat(':'))
      number(P.Column);
    if (eat(':'))
      number(P.Offset);
    return P;
  }

  /// The item that an indented line belongs to.
  template <typename Item> Item &owner(std::vector<Item> &Items) {
    if (Items.empty()) {
      expected("a line that this one can belong to");
      Items.emplace_back();
    }
    return Items.back();
  }

  void line() {
    // Most lines start so.
    if (at('%'))
      return instruction(owner(M.Functions));
    if (eat("statement")) {
      Statement &S = owner(M.Functions).Statements.emplace_back();
      number(S.Parent);
      S.Separator = string();
      S.Begin = place();
    } else if (eat("openlaunch")) {
      OpenLaunch &L = owner(M.Functions).OpenLaunches.emplace_back();
      L.HasSharedBytes = eat("sized");
      L.Includes = string();
      for (Position *P : {&L.Where, &L.End, &L.NextInclude})
        *P = place();
    } else if (eat("parameter")) {
      Parameter &P = owner(M.Functions).Parameters.emplace_back();
      P.Name = string();
      number(P.Size);
      P.IsObject = eat("object");
      P.Holds = Scalar(eatOneOf(spelling::Scalars).value_or(0));
    } else if (eat("define")) {
      function(M.Functions.emplace_back());
    } else if (eat("variable")) {
      global(M.Globals.emplace_back());
    } else if (eat("module")) {
      M.Source = path();
      M.Output = path();
      number(M.ThrustVersion);
      M.TestsArch = eat("arch");
    } else if (!classLine() && !findingLine()) {
      instruction(owner(M.Functions));
    }
  }

  bool classLine() {
    if (eat("class")) {
      M.Classes.push_back({string(), string(), {}, {}, eat("sealed")});
    } else if (eat("annotation")) {
      M.Annotations.push_back({string(), string()});
    } else if (eat("virtual")) {
      VirtualEntry E{string(), string()};
      number(E.Offset);
      owner(M.Classes).Virtuals.push_back(E);
    } else if (eat("writer")) {
      owner(M.Classes).UnseenWriters.push_back(string());
    } else {
      return false;
    }
    return true;
  }

  bool findingLine() {
    if (eat("finding")) {
      Finding &F = M.Findings.emplace_back();
      F.Check = quoted();
      word(spelling::Severities, F.Shown);
      F.Message = quoted();
      F.Function = quoted();
      F.Where = M.locate(place());
    } else if (eat("note")) {
      Note &N = owner(M.Findings).Notes.emplace_back();
      N.Message = quoted();
      N.Where = M.locate(place());
    } else if (eat("edit")) {
      Edit &E = owner(M.Findings).Fix.emplace_back();
      number(E.Length);
      E.Text = quoted();
      E.Where = M.locate(place());
    } else if (eat("witness")) {
      witness(owner(M.Findings).Replayed.emplace());
    } else {
      return false;
    }
    return true;
  }

  void extents(Witness::Extent &First, Witness::Extent &Second) {
    for (uint32_t &Number : llvm::concat<uint32_t>(First, Second))
      number(Number);
  }

  void witness(Witness &W) {
    W.Kernel = quoted();
    extents(W.Grid, W.Block);
    W.Memory = quoted();
    number(W.Offset);
    if (atNumber())
      number(W.SharedBytes.emplace());
    while (at('"'))
      number(W.Arguments.emplace_back(Witness::Argument{quoted()}).Value);
    while (eat("thread")) {
      Witness::Thread &T = W.Threads.emplace_back();
      extents(T.BlockIndex, T.ThreadIndex);
    }
  }

  void global(Global &G) {
    G.Symbol = string();
    G.Name = string();
    word(spelling::Storages, G.Space);
    word(spelling::Linkages, G.Link);
    number(G.Size);
    if (G.Size < 0 || G.Size >= limits::ObjectSize)
      expected("a size");
    G.IsDefined = eat("defined");
    G.IsReadOnly = eat("readonly");
    G.IsDynamic = eat("dynamic");
    G.Initializer = optionalString();
    G.Where = place();
  }

  void function(Function &F) {
    F.Symbol = string();
    F.Name = string();
    word(spelling::FunctionKinds, F.Kind);
    word(spelling::Linkages, F.Link);
    F.Class = optionalString();
    if (atNumber())
      number(F.MaxThreads);
    F.Where = place();
  }

  void instruction(Function &F) {
    Instruction &I = F.Body.emplace_back();
    if (eat('%')) {
      number(I.Result);
      if (!eat('='))
        expected("'='");
    }
    word(spelling::Opcodes, I.Op);
    while (std::optional<size_t> Bit = eatOneOf(spelling::Flags))
      I.Flags |= 1U << *Bit;
    I.Name = optionalString();
    if (atNumber())
      number(I.Number);
    I.FirstOperand = F.Operands.size();
    for (; eat('%'); ++I.OperandCount)
      operand(F.Operands.emplace_back());
    if (eat("align"))
      number(I.Alignment);
    if (eat('#'))
      number(I.Statement);
    I.Where = place();
  }

  void operand(Operand &O) {
    number(O.Value);
    O.Text = optionalString();
    if (eat("to"))
      number(O.PointeeSize);
    if (eat("extent"))
      number(O.Extent);
    if (eat("until"))
      number(O.ValidUntil);
    O.ReadOnly = eat("readonly");
  }

  llvm::StringRef Root;
  Module M;
  StringTable Strings{M};
  StringId LastFile = 0;
  llvm::StringRef Rest;
  llvm::StringRef Expected;
};

} // namespace

llvm::Expected<Module> parse(llvm::StringRef Text, llvm::StringRef Root) {
  auto [Host, Device] = Text.split("\ndeviceside\n");
  llvm::Expected<Module> M = Parser(Root).module(Host);
  if (!M || Device.empty())
    return M;
  llvm::Expected<Module> Twin = Parser(Root).module(Device);
  if (!Twin)
    return Twin;
  M->DeviceSide.push_back(std::move(*Twin));
  return M;
}

} // namespace cudatidy::ir
