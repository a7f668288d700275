#include "verify/Declaration.h"
#include "verify/Device.h"
#include "verify/Symptom.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"
#include <map>

using namespace llvm;

namespace cudatidy::verify {

static constexpr StringLiteral Keys[] = {
    "about", "check", "fix-it", "flags", "rule", "symptom", "tolerated-by"};

namespace {
struct Field {
  StringRef Key;
  StringRef Value;
};
} // namespace

/// Takes the `// key: value` lines off the front of Text.
static std::vector<Field> consumeFields(StringRef &Text) {
  std::vector<Field> Fields;
  while (true) {
    auto [Line, Rest] = Text.split('\n');
    if (!Line.consume_front("//"))
      return Fields;
    Line = Line.trim();
    StringRef Key =
        Line.take_while([](char C) { return isLower(C) || C == '-'; });
    Line = Line.drop_front(Key.size());
    if (Key.empty() || !Line.consume_front(":"))
      return Fields;
    Fields.push_back({Key, Line.trim()});
    Text = Rest;
  }
}

static std::vector<unsigned> findMarks(StringRef Source) {
  std::vector<unsigned> Lines;
  unsigned Number = 0;
  for (StringRef Line : split(Source, '\n')) {
    ++Number;
    if (Line.contains(BugMark))
      Lines.push_back(Number);
  }
  return Lines;
}

static std::vector<std::string> splitFlags(StringRef Text) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

static Error validate(const Declaration &D) {
  if (D.Symptom.empty())
    return createStringError("the declaration has no 'symptom'");
  if (D.Symptom != NoSymptom && !all_of(split(D.Symptom, Or), isSymptom))
    return createStringError(
        "'" + D.Symptom +
        "' is no symptom: give a CUDA error's name, a "
        "signal's name, 'an exception', 'wrong data' or 'none'");
  if (!D.ToleratedBy.empty() && !is_contained(propertyNames(), D.ToleratedBy))
    return createStringError("'" + D.ToleratedBy +
                             "' is not one of the device properties " +
                             join(propertyNames(), ", "));
  if (!D.Check.empty() && D.FlaggedLines.empty())
    return createStringError("no line is marked '" + BugMark + "' for " +
                             D.Check);
  return Error::success();
}

Expected<Declaration> parseDeclaration(StringRef Source) {
  Declaration D;
  D.FlaggedLines = findMarks(Source);

  StringRef Body = Source;
  Body.consume_front("\xEF\xBB\xBF");
  std::vector<Field> Fields = consumeFields(Body);
  // Someone's own opening comment, such as `// todo: ...`, declares nothing.
  if (none_of(Fields, [](const Field &F) { return is_contained(Keys, F.Key); }))
    return D;

  std::map<StringRef, StringRef> Values;
  for (const auto &[Key, Value] : Fields) {
    if (!is_contained(Keys, Key))
      return createStringError("unknown key '" + Key + "'; the keys are " +
                               join(ArrayRef(Keys), ", "));
    if (Value.empty())
      return createStringError("'" + Key + "' has no value");
    if (!Values.emplace(Key, Value).second)
      return createStringError("'" + Key + "' is given twice");
  }
  // Only the analyser's tests act on it.
  StringRef FixIt = Values["fix-it"];
  if (!is_contained({"", "yes", "no"}, FixIt))
    return createStringError("'fix-it' is 'yes' or 'no', not '" + FixIt + "'");

  D.Check = Values["check"];
  D.About = Values["about"];
  D.Rule = Values["rule"];
  D.Symptom = Values["symptom"];
  D.ToleratedBy = Values["tolerated-by"];
  D.Flags = splitFlags(Values["flags"]);
  D.BodyOffset = Source.size() - Body.size();
  if (Error E = validate(D))
    return E;
  return D;
}

} // namespace cudatidy::verify
