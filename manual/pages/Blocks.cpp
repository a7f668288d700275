#include "pages/Blocks.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace cudatidy::verify;

namespace cudatidy::pages {

static constexpr StringLiteral Unverified = "unverified";

/// Keeps names such as __device__ from turning into emphasis.
static std::string escape(StringRef Text) {
  std::string Escaped;
  for (char C : Text) {
    if (StringRef("\\_*[]<>|`").contains(C))
      Escaped += '\\';
    Escaped += C;
  }
  return Escaped;
}

static std::string describeRun(const Report &Seen) {
  return formatv("{0}, driver {1}, nvcc {2}{3}, {4} runs of each program",
                 Seen.Gpu->Name, Seen.Gpu->Driver, Seen.Toolkit,
                 Seen.PyTorch.empty() ? "" : ", PyTorch " + Seen.PyTorch,
                 Seen.Runs);
}

static const Result *resultOf(const Fixture &F, const Suite &In, Block &Shown) {
  const Result *R = In.Seen.find(F);
  Shown.HasUnverified |= !R;
  return R;
}

static Expected<Block> summary(StringRef Name, const Sources &From) {
  for (const CheckInfo *Check : From.Checks)
    if (Check->Name == Name)
      return Block{formatv("{0}\n\nLevel: {1}. {2} by default.\n",
                           escape(Check->Summary), levelName(Check->Kind),
                           Check->isOnByDefault() ? "On" : "Off")};
  return createStringError("there is no check '" + Name + "'");
}

static Expected<Block> example(StringRef Name, const Evidence &Runs) {
  for (const Suite *In : Runs.pairs()) {
    auto F = std::ranges::find(In->Programs, Name.str(), &Fixture::Name);
    if (F == In->Programs.end())
      continue;
    Block B;
    resultOf(*F, *In, B);
    B.Markdown = formatv(
        "Wrong: {0}.\n\n```cuda\n{1}\n```\n\nRight:\n\n```cuda\n{2}\n```\n",
        escape(F->Declared.About),
        StringRef(F->Program).substr(F->Declared.BodyOffset).trim(),
        StringRef(F->Fixed).trim());
    return B;
  }
  return createStringError("there is no fixture '" + Name + "'");
}

static std::string describeResult(const Result *R) {
  if (!R)
    return Unverified.str();
  if (R->Found.Is == Verdict::Confirmed)
    return "**" + escape(R->Found.Detail) + "**";
  return formatv("{0} ({1})", verdictName(R->Found.Is),
                 escape(R->Found.Detail));
}

static Expected<Block> evidence(StringRef Check, const Evidence &Runs) {
  Block B;
  for (const Suite *In : Runs.pairs()) {
    std::string Items;
    for (const Fixture &F : In->Programs)
      if (F.Declared.Check == Check)
        Items += formatv("- [{0}](../../{1}/{2}/bug.cu): {3}\n",
                         escape(F.Declared.About), In->Folder, F.Name,
                         describeResult(resultOf(F, *In, B)));
    if (!Items.empty())
      B.Markdown += (B.Markdown.empty() ? "" : "\n") + describeRun(In->Seen) +
                    ":\n\n" + Items;
  }
  if (B.Markdown.empty())
    return createStringError("no fixture is for '" + Check + "'");
  return B;
}

static Block index(const Sources &From) {
  Block B{"| Check | Level | Finds |\n|---|---|---|\n"};
  for (const CheckInfo *Check : From.Checks)
    B.Markdown += formatv("| [{0}]({0}.md) | {1} | {2} |\n", Check->Name,
                          levelName(Check->Kind), escape(Check->Summary));
  return B;
}

static Block results(const Suite &Fixtures) {
  std::vector<Fixture> ByCheck = Fixtures.Programs;
  sort(ByCheck, [](const Fixture &A, const Fixture &B) {
    return std::tie(A.Declared.Check, A.Name) <
           std::tie(B.Declared.Check, B.Name);
  });
  Block B;
  std::string Rows;
  unsigned Confirmed = 0, Missed = 0;
  for (const Fixture &F : ByCheck) {
    const Result *R = resultOf(F, Fixtures, B);
    if (R && R->Found.Is == Verdict::Confirmed) {
      ++Confirmed;
      Missed += R->Sanitizer == "silent";
    }
    Rows += formatv("| [{0}](checks/{0}.md) "
                    "| [{1}](../{5}/{1}/bug.cu) | {2} | {3} | {4} |\n",
                    F.Declared.Check, F.Name,
                    R ? verdictName(R->Found.Is) : StringRef(Unverified),
                    R ? escape(R->Found.Detail) : "",
                    R ? escape(R->Sanitizer) : "", Fixtures.Folder);
  }
  bool HasSanitizer = any_of(Fixtures.Seen.Results, [](const Result &R) {
    return !R.Sanitizer.empty();
  });
  B.Markdown = formatv(
      "{0}. Of {1} fixtures, {2} are confirmed bugs, and compute-sanitizer "
      "{3}.\n\n"
      "| Check | Fixture | Verdict | Symptom, or reason | compute-sanitizer |\n"
      "|---|---|---|---|---|\n{4}",
      describeRun(Fixtures.Seen), ByCheck.size(), Confirmed,
      HasSanitizer ? "is silent on " + utostr(Missed) + " of those"
                   : "was not run",
      Rows);
  return B;
}

static Block rules(const Suite &Rules) {
  Block B{describeRun(Rules.Seen) +
          ".\n\n| Rule | The host sees | Verdict |\n|---|---|---|\n"};
  for (const Fixture &F : Rules.Programs) {
    const Result *R = resultOf(F, Rules, B);
    B.Markdown +=
        formatv("| [{0}](../test/model/{1}.cu) | {2} | {3} |\n",
                escape(F.Declared.Rule), F.Name,
                F.Declared.Symptom == NoSymptom ? "right data" : "wrong data",
                R ? verdictName(R->Found.Is) : StringRef(Unverified));
  }
  return B;
}

Expected<Block> generateBlock(StringRef Request, const Sources &From) {
  auto [Kind, Name] = Request.split(' ');
  if (Kind == "summary")
    return summary(Name, From);
  if (Kind == "example")
    return example(Name, From.Runs);
  if (Kind == "evidence")
    return evidence(Name, From.Runs);
  if (Request == "index")
    return index(From);
  if (Request == "results")
    return results(From.Runs.Fixtures);
  if (Request == "extensions")
    return results(From.Runs.Extensions);
  if (Request == "rules")
    return rules(From.Runs.Rules);
  return createStringError("cannot generate '" + Request + "'");
}

} // namespace cudatidy::pages
