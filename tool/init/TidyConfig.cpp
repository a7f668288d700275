#include "init/TidyConfig.h"
#include "config/Checks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;

namespace cudatidy::init {
namespace {

/// The value of Checks, and how to add to it in the style that it is written
/// in.
struct ChecksValue {
  std::string Globs;
  size_t End = 0;
  std::string Before, After;
};

class ChecksReader {
public:
  explicit ChecksReader(StringRef Text)
      : Text(Text), Newline(Text.contains("\r\n") ? "\r\n" : "\n") {}

  Expected<ChecksValue> read() {
    SourceMgr Messages;
    Messages.setDiagHandler(
        [](const SMDiagnostic &D, void *Fault) {
          *static_cast<std::string *>(Fault) =
              ("line " + Twine(D.getLineNo()) + ": " + D.getMessage()).str();
        },
        &Fault);
    yaml::Stream Stream(Text, Messages);
    readDocument(Stream.begin()->getRoot());
    if (!Fault.empty())
      return createStringError(Fault);
    return Value;
  }

private:
  size_t start(const yaml::Node &N) const {
    return N.getSourceRange().Start.getPointer() - Text.data();
  }
  size_t end(const yaml::Node &N) const {
    return Text.take_front(N.getSourceRange().End.getPointer() - Text.data())
        .rtrim()
        .size();
  }
  StringRef lineUpTo(size_t Offset) const {
    StringRef Before = Text.take_front(Offset);
    return Before.substr(Before.rfind('\n') + 1);
  }

  void readDocument(yaml::Node *Root) {
    if (isa_and_nonnull<yaml::NullNode>(Root)) {
      bool Unended = !Text.empty() && !Text.ends_with("\n");
      Value = {"", Text.size(), (Unended ? Newline : "") + "Checks: '",
               "'" + Newline};
      return;
    }
    auto *Settings = dyn_cast_or_null<yaml::MappingNode>(Root);
    if (!Settings) {
      Fault = "it is not a list of settings";
      return;
    }
    for (yaml::KeyValueNode &Setting : *Settings) {
      auto *Key = dyn_cast_or_null<yaml::ScalarNode>(Setting.getKey());
      if (!Key)
        continue;
      if (Value.After.empty() && Value.End == 0) {
        StringRef Indent = lineUpTo(start(*Key));
        bool InBraces = Text.take_front(start(*Key)).rtrim().ends_with("{");
        Indent = Indent.substr(Indent.find_last_not_of(' ') + 1);
        Value = {"", start(*Key), "Checks: '",
                 InBraces ? "', " : "'" + Newline + Indent.str()};
      }
      if (Key->getRawValue().trim("'\" ") == "Checks")
        readChecks(Setting.getValue(), end(*Key));
    }
  }

  void readChecks(yaml::Node *Node, size_t KeyEnd) {
    Value = {"", Text.find(':', KeyEnd) + 1, " '", "'"};
    if (auto *Items = dyn_cast_or_null<yaml::SequenceNode>(Node))
      readItems(*Items, KeyEnd);
    else if (auto *Block = dyn_cast_or_null<yaml::BlockScalarNode>(Node))
      readBlock(*Block);
    else if (auto *Scalar = dyn_cast_or_null<yaml::ScalarNode>(Node)) {
      bool Quoted = is_contained({'\'', '"'}, Text[start(*Scalar)]);
      Value = {valueOf(*Scalar), end(*Scalar) - Quoted};
      Value.Before = needsComma() ? "," : "";
    }
  }

  void readBlock(const yaml::BlockScalarNode &Block) {
    StringRef Last = Block.getValue().rtrim();
    Last = Last.substr(Last.find_last_of(" \n") + 1);
    if (Last.empty())
      return;
    Value = {Block.getValue().str(),
             Text.take_front(end(Block)).rfind(Last) + Last.size()};
    StringRef Line = lineUpTo(Value.End);
    Value.Before =
        (needsComma() ? "," : "") + Newline + Line.take_while(isSpace).str();
  }

  void readItems(yaml::SequenceNode &Items, size_t KeyEnd) {
    Value = {"", Text.find('[', KeyEnd) + 1, "'", "'"};
    bool InBrackets = Text.substr(KeyEnd).ltrim(": \r\n").starts_with("[");
    for (yaml::Node &Item : Items) {
      auto *Scalar = dyn_cast<yaml::ScalarNode>(&Item);
      if (!Scalar)
        continue;
      Value.Globs += valueOf(*Scalar) + ",";
      Value.End = end(*Scalar);
      Value.Before = ", '";
      if (InBrackets)
        continue;
      Value.End = std::min(Text.find_first_of("\r\n", Value.End), Text.size());
      Value.Before = Newline + lineUpTo(start(*Scalar)).str() + "'";
    }
  }

  static std::string valueOf(const yaml::ScalarNode &Scalar) {
    SmallString<128> Storage;
    return Scalar.getValue(Storage).str();
  }

  bool needsComma() const {
    StringRef Globs = StringRef(Value.Globs).rtrim();
    return !Globs.empty() && !Globs.ends_with(",");
  }

  StringRef Text;
  std::string Newline, Fault;
  ChecksValue Value;
};

} // namespace

std::string globsToAppend(StringRef Globs, ArrayRef<const CheckInfo *> Checks,
                          const std::set<std::string> &Inherited) {
  std::set<std::string> On = checksMatching(Globs, Checks);
  std::set<std::string> Wanted =
      checksMatching(defaultChecks(Checks) + "," + globsForUs(Globs), Checks);
  Wanted.insert(On.begin(), On.end());
  Wanted.insert(Inherited.begin(), Inherited.end());
  if (Wanted == On)
    return "";
  std::string Result = "cuda-*";
  for (const CheckInfo *Check : Checks)
    if (!Wanted.contains(Check->Name.str()))
      Result += ",-" + Check->Name.str();
  return Result;
}

Expected<std::string> withChecksOn(StringRef Text,
                                   ArrayRef<const CheckInfo *> Checks,
                                   const std::set<std::string> &Inherited) {
  Expected<ChecksValue> Old = ChecksReader(Text).read();
  if (!Old)
    return Old.takeError();
  std::string Result = Text.str(),
              Globs = globsToAppend(Old->Globs, Checks, Inherited);
  if (Globs.empty())
    return Result;
  Result.insert(Old->End, Old->Before + Globs + Old->After);

  auto New = expectedToOptional(ChecksReader(Result).read());
  if (!New || !globsToAppend(New->Globs, Checks).empty())
    return createStringError("add '" + Globs + "' to its Checks by hand");
  if (!namesOurChecks(Old->Globs) && (Text.contains("HeaderFilterRegex") ||
                                      Text.contains("WarningsAsErrors"))) {
    StringRef Newline = Text.contains("\r\n") ? "\r\n" : "\n";
    Result +=
        ((Text.ends_with("\n") ? "" : Newline) + FiltersAreForOthers + Newline)
            .str();
  }
  return Result;
}

} // namespace cudatidy::init
