// A bit-field is read and written as part of the word that holds it.
#include "lower/FunctionBuilder.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace cudatidy::lower {
namespace {

struct Word {
  /// From the byte in which the field begins to the word's first.
  int64_t Offset;
  int64_t Bytes;
  int64_t Shift;
};

} // namespace

/// A whole value of the widest declared type, as a union would overlay it, less
/// the bytes of members that are no bit-fields.
static std::optional<Word> wordOf(const FieldDecl *Field, ASTContext &Context) {
  auto Start = int64_t(Context.getFieldOffset(Field));
  int64_t End = Start + Field->getBitWidthValue();
  int64_t Bits = 0;
  for (const FieldDecl *Each : Field->getParent()->fields())
    if (Each->isBitField())
      Bits = std::max<int64_t>(Bits, Context.getTypeSize(Each->getType()));
  int64_t Low = Start / Bits * Bits, High = Low + Bits;
  for (const FieldDecl *Other : Field->getParent()->fields()) {
    if (Other->isBitField() || Field->getParent()->isUnion() ||
        Other->getType()->isIncompleteType())
      continue;
    auto At = int64_t(Context.getFieldOffset(Other));
    if (At < Start)
      Low = std::max(Low, At + int64_t(Context.getTypeSize(Other->getType())));
    else
      High = std::min(High, At);
  }
  if (Low > Start || High < End || Bits > 64 || End - Start > 62)
    return std::nullopt;
  return Word{Low / 8 - Start / 8, (High - Low) / 8, Start - Low};
}

Register FunctionBuilder::readBitField(ir::Operand Address,
                                       const FieldDecl *Field) {
  std::optional<Word> W = Field ? wordOf(Field, Context) : std::nullopt;
  if (!W) {
    perform(Opcode::Load, Address, {1, 0, ir::Data});
    return unknown();
  }
  Address.Value = offset(Address.Value, W->Offset);
  int64_t Range = int64_t(1) << Field->getBitWidthValue();
  Register Value =
      binary(Opcode::And,
             binary(Opcode::Shr, produce(Opcode::Load, Address, {W->Bytes}),
                    constant(W->Shift)),
             constant(Range - 1));
  if (!Field->getType()->isSignedIntegerOrEnumerationType())
    return Value;
  Register Sign = constant(Range / 2);
  return binary(Opcode::Sub, binary(Opcode::Xor, Value, Sign), Sign);
}

void FunctionBuilder::writeBitField(ir::Operand Address, const FieldDecl *Field,
                                    Register Value) {
  std::optional<Word> W = Field ? wordOf(Field, Context) : std::nullopt;
  if (!W)
    return perform(Opcode::Store, {Address, {unknown()}}, {1});
  Address.Value = offset(Address.Value, W->Offset);
  auto Mask =
      int64_t(((uint64_t(1) << Field->getBitWidthValue()) - 1) << W->Shift);
  // Bits that were never set may be taken for zeros.
  Register Old = produce(Opcode::Load, Address, {W->Bytes});
  Old = select(callRow("container.is_unset", {{Old}}), constant(0), Old);
  Register New =
      binary(Opcode::And, binary(Opcode::Shl, Value, constant(W->Shift)),
             constant(Mask));
  perform(
      Opcode::Store,
      {Address,
       {binary(Opcode::Or, binary(Opcode::And, Old, constant(~Mask)), New)}},
      {W->Bytes});
}

} // namespace cudatidy::lower
