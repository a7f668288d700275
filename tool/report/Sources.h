// The text of the files that findings point into, and their names in a
// checkout.
#pragma once

#include "ir/Finding.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"
#include <optional>

namespace cudatidy::report {

/// Files are read on first use, so report before applying fixes.
class Sources {
public:
  /// With no Root, it is the Git checkout that holds the working directory, or
  /// else that directory.
  explicit Sources(llvm::StringRef Root = "");

  const std::string &root() const { return Root; }

  /// Relative to the root for a file under it, else absolute.
  std::string name(llvm::StringRef File) const;

  /// The name, and the line if Where has one.
  std::string place(const Location &Where) const;

  /// From now on File is taken to hold Text. Call it before File is read.
  void setText(llvm::StringRef File, llvm::StringRef Text);

  /// Without its line break. Empty when there is no such line.
  llvm::StringRef line(llvm::StringRef File, unsigned Number);
  unsigned lineCount(llvm::StringRef File) { return lines(File).size(); }

  /// The line that holds Where, without white space.
  std::string code(const Location &Where);

  /// As editors count: in UTF-16 units, after any byte-order mark.
  unsigned editorColumn(const Location &Where);

  /// The bytes of the name or the one character at Where; 0 at a line's end.
  unsigned wordLength(const Location &Where);

  /// The place Length bytes after Where.
  Location advance(Location Where, unsigned Length);

private:
  /// Empty when the file cannot be read.
  llvm::StringRef text(llvm::StringRef File);
  llvm::StringRef lineBefore(const Location &Where);
  const std::vector<llvm::StringRef> &lines(llvm::StringRef File);

  std::string Root;
  llvm::StringMap<std::vector<llvm::StringRef>> Lines;
  llvm::StringMap<std::unique_ptr<llvm::MemoryBuffer>> Files;
};

/// File's path from Folder, if it lies under it by its name or through links.
std::optional<std::string> pathUnder(llvm::StringRef Folder,
                                     llvm::StringRef File);

/// JSON can hold nothing else. Other bytes become U+FFFD.
std::string asUtf8(llvm::StringRef Bytes);

} // namespace cudatidy::report
