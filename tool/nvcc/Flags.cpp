#include "nvcc/Flags.h"

namespace cudatidy {

using enum Takes;
using enum Effect;

static constexpr FlagInfo NvccFlags[] = {
    {"--cuda", "-cuda"},
    {"--cubin", "-cubin"},
    {"--fatbin", "-fatbin"},
    {"--ptx", "-ptx"},
    {"--optix-ir", "-optix-ir"},
    {"--ltoir", "-ltoir"},
    {"--preprocess", "-E", Nothing, Preprocess},
    {"--generate-dependencies", "-M", Nothing, Preprocess},
    {"--generate-nonsystem-dependencies", "-MM", Nothing, Preprocess},
    {"--generate-dependencies-with-compile", "-MD"},
    {"--generate-nonsystem-dependencies-with-compile", "-MMD"},
    {"--dependency-output", "-MF", Value},
    {"--generate-dependency-targets", "-MP"},
    {"--compile", "-c"},
    {"--device-c", "-dc", Nothing, Feature, "__CUDACC_RDC__"},
    {"--device-w", "-dw"},
    {"--device-link", "-dlink"},
    {"--link", "-link"},
    {"--lib", "-lib"},
    {"--run", "-run"},
    {"--output-file", "-o", Value, Output},
    {"--pre-include", "-include", List, PreInclude},
    {"--objdir-as-tempdir", "-objtemp"},
    {"--library", "-l", List},
    {"--define-macro", "-D", List, Define},
    {"--undefine-macro", "-U", List, Undefine},
    {"--include-path", "-I", List, IncludeDir},
    {"--system-include", "-isystem", List, SystemDir},
    {"--library-path", "-L", List},
    {"--output-directory", "-odir", Value},
    {"--compiler-bindir", "-ccbin", Value, HostCompiler},
    {"--allow-unsupported-compiler", "-allow-unsupported-compiler"},
    {"--archiver-binary", "-arbin", Value},
    {"--cudart", "-cudart", Value},
    {"--cudadevrt", "-cudadevrt", Value},
    {"--libdevice-directory", "-ldir", Value},
    {"--target-directory", "-target-dir", Value},
    {"--use-local-env", "-use-local-env"},
    {"--force-cl-env-setup", "-force-cl-env-setup"},
    {"--profile", "-pg"},
    {"--debug", "-g"},
    {"--device-debug", "-G", Nothing, Feature, "__CUDACC_DEBUG__"},
    {"--generate-line-info", "-lineinfo"},
    {"--optimization-info", "-opt-info", List},
    {"--optimize", "-O", Value, Optimize},
    {"--Ofast-compile", "-Ofc", Value},
    {"--dopt", "-dopt", Value},
    {"--dlink-time-opt", "-dlto", Nothing, Feature, "__CUDACC_RDC__"},
    {"--lto", "-lto"},
    {"--gen-opt-lto", "-gen-opt-lto"},
    {"--ftemplate-backtrace-limit", "-ftemplate-backtrace-limit", Value},
    {"--ftemplate-depth", "-ftemplate-depth", Value, TemplateDepth},
    {"--no-exceptions", "-noeh", Nothing, NoExceptions},
    {"--shared", "-shared"},
    {"--x", "-x", Value, Effect::Language},
    {"--std", "-std", Value, Standard},
    {"--no-host-device-initializer-list", "-nohdinitlist"},
    {"--no-host-device-move-forward", "-nohdmoveforward"},
    {"--expt-relaxed-constexpr", "-expt-relaxed-constexpr", Nothing, Feature,
     "__CUDACC_RELAXED_CONSTEXPR__"},
    {"--extended-lambda", "-extended-lambda", Nothing, Feature,
     "__CUDACC_EXTENDED_LAMBDA__"},
    {"--expt-extended-lambda", "-expt-extended-lambda", Nothing, Feature,
     "__CUDACC_EXTENDED_LAMBDA__"},
    {"--machine", "-m", Value},
    {"--m64", "-m64"},
    {"--compiler-options", "-Xcompiler", List, HostFlags},
    {"--linker-options", "-Xlinker", List},
    {"--archive-options", "-Xarchive", List},
    {"--ptxas-options", "-Xptxas", List},
    {"--nvlink-options", "-Xnvlink", List},
    {"--static-global-template-stub", "-static-global-template-stub", Value},
    {"--device-entity-has-hidden-visibility",
     "-device-entity-has-hidden-visibility", Value},
    {"--forward-unknown-to-host-compiler", "-forward-unknown-to-host-compiler"},
    {"--forward-unknown-to-host-linker", "-forward-unknown-to-host-linker"},
    {"--forward-unknown-opts", "-forward-unknown-opts"},
    {"--dont-use-profile", "-noprof"},
    {"--dryrun", "-dryrun"},
    {"--verbose", "-v"},
    {"--threads", "-t", Value},
    {"--split-compile", "-split-compile", Value},
    {"--split-compile-extended", "-split-compile-extended", Value},
    {"--fdevice-syntax-only", "-fdevice-syntax-only"},
    {"--fdevice-time-trace", "-fdevice-time-trace", Value},
    {"--keep", "-keep"},
    {"--keep-dir", "-keep-dir", Value},
    {"--save-temps", "-save-temps"},
    {"--clean-targets", "-clean"},
    {"--time", "-time", Value},
    {"--run-args", "-run-args", List},
    {"--input-drive-prefix", "-idp", Value},
    {"--dependency-drive-prefix", "-ddp", Value},
    {"--drive-prefix", "-dp", Value},
    {"--dependency-target-name", "-MT", Value},
    {"--no-align-double", ""},
    {"--no-device-link", "-nodlink"},
    {"--gpu-architecture", "-arch", Value, Architecture},
    {"--gpu-code", "-code", List},
    {"--generate-code", "-gencode", Value, Architecture},
    {"--relocatable-device-code", "-rdc", Value, Feature, "__CUDACC_RDC__"},
    {"--entries", "-e", List},
    {"--maxrregcount", "-maxrregcount", Value},
    {"--use_fast_math", "-use_fast_math"},
    {"--ftz", "-ftz", Value},
    {"--prec-div", "-prec-div", Value},
    {"--prec-sqrt", "-prec-sqrt", Value},
    {"--fmad", "-fmad", Value},
    {"--extra-device-vectorization", "-extra-device-vectorization"},
    {"--default-stream", "-default-stream", Value, Feature,
     "CUDA_API_PER_THREAD_DEFAULT_STREAM"},
    {"--disable-warnings", "-w"},
    {"--keep-device-functions", "-keep-device-functions"},
    {"--source-in-ptx", "-src-in-ptx"},
    {"--restrict", "-restrict"},
    {"--Wreorder", "-Wreorder"},
    {"--Wdefault-stream-launch", "-Wdefault-stream-launch"},
    {"--Wmissing-launch-bounds", "-Wmissing-launch-bounds"},
    {"--Wext-lambda-captures-this", "-Wext-lambda-captures-this"},
    {"--Wno-deprecated-declarations", "-Wno-deprecated-declarations"},
    {"--Wno-deprecated-gpu-targets", "-Wno-deprecated-gpu-targets"},
    {"--Werror", "-Werror", List},
    {"--resource-usage", "-res-usage"},
    {"--extensible-whole-program", "-ewp", Nothing, Feature, "__CUDACC_EWP__"},
    {"--no-compress", "-no-compress"},
    {"--qpp-config", "-qpp-config", Value},
    {"--compile-as-tools-patch", "-astoolspatch"},
    {"--list-gpu-code", "-code-ls"},
    {"--list-gpu-arch", "-arch-ls"},
    {"--display-error-number", "-err-no"},
    {"--no-display-error-number", "-no-err-no"},
    {"--diag-error", "-diag-error", List},
    {"--diag-suppress", "-diag-suppress", List},
    {"--diag-warn", "-diag-warn", List},
    {"--host-linker-script", "-hls", Value},
    {"--augment-host-linker-script", "-aug-hls"},
    {"--relocatable-link", "-r"},
    {"--brief-diagnostics", "-brief-diag", Value},
    {"--jump-table-density", "-jtd", Value},
    {"--relocatable-ptx", "-reloc-ptx"},
    {"--device-stack-protector", "-device-stack-protector", Value},
    {"--compress-mode", "-compress-mode", Value},
    {"--frandom-seed", "-frandom-seed", Value},
    {"--sanitize", "-sanitize", Value},
    {"--jobserver", "-jobserver"},
    {"--help", "-h"},
    {"--version", "-V"},
    {"--options-file", "-optf", List, OptionsFile},
    // Accepted, though `nvcc --help` does not list them.
    {"--cudafe-options", "-Xcudafe", List},
    {"--fatbin-options", "-Xfatbin", List},
    {"--cicc-options", "-Xcicc", List},
    {"--nvvm-options", "-Xnvvm", List},
};

// GCC's and Clang's. Only what is listed here reaches Clang, so no flag can
// make it load or write a file. The first row that matches wins.
static constexpr FlagInfo HostCompilerFlags[] = {
    {"--define-macro", "-D", Value, Define},
    {"--undefine-macro", "-U", Value, Undefine},
    {"--include-directory", "-I", Value, IncludeDir},
    {"-iquote", "", Value, QuoteDir},
    {"-isystem", "-cxx-isystem", Value, SystemDir},
    {"-idirafter", "", Value, AfterDir},
    {"-include-pch", "", Value},
    {"--include", "-include", Value, PreInclude},
    {"-imacros", "", Value, PreInclude},
    {"--std", "-std", Value, Standard},
    {"--language", "-x", Value, Effect::Language},
    {"--output", "-o", Value, Output},
    {"-E", "", Nothing, Preprocess},
    {"-M", "-MM", Nothing, Preprocess},
    {"-Wp,", "", Suffix, HostFlags},
    {"--cuda-path=", "", Suffix, ToolkitPath},
    {"--cuda-gpu-arch=", "--offload-arch=", Suffix, Architecture},
    {"-fgpu-rdc", "-fcuda-rdc", Nothing, Feature, "__CUDACC_RDC__"},
    {"-fgpu-default-stream=", "", Suffix, Feature,
     "CUDA_API_PER_THREAD_DEFAULT_STREAM"},
    {"-fopenmp", "-qopenmp", Suffix, Feature, "_OPENMP=201511"},
    {"-pthread", "", Nothing, Feature, "_REENTRANT"},
    {"--sysroot", "", Value, ForwardPath},
    {"--gcc-toolchain", "", Value, ForwardPath},
    {"--gcc-install-dir", "", Value, ForwardPath},
    {"-O", "", Suffix, Optimize},
    {"-ftemplate-depth=", "-ftemplate-depth-", Suffix, TemplateDepth},
    {"-fconstexpr-depth=", "", Suffix, Forward},
    {"-fno-exceptions", "", Nothing, NoExceptions},
    {"-march=", "", Suffix, Forward},
    {"-mavx", "", Suffix, Forward},
    {"-msse", "", Suffix, Forward},
    {"-mssse3", "", Nothing, Forward},
    {"-mfma", "", Nothing, Forward},
    {"-mf16c", "", Nothing, Forward},
    {"-mbmi", "", Suffix, Forward},
    {"-mamx-", "", Suffix, Forward},
    {"-funsigned-char", "", Nothing, Forward},
    {"-fsigned-char", "", Nothing, Forward},
    {"-fshort-enums", "", Nothing, Forward},
    {"-fshort-wchar", "", Nothing, Forward},
    {"-fchar8_t", "", Nothing, Forward},
    {"-fno-char8_t", "", Nothing, Forward},
    {"-fms-extensions", "", Nothing, Forward},
    {"-fno-operator-names", "", Nothing, Forward},
    {"-fno-access-control", "", Nothing, Forward},
    // These take the next word, which must not be read as a flag.
    {"-MF", "-MT", Value},
    {"-MQ", "-MJ", Value},
    {"-Xlinker", "-Xassembler", Value},
    {"-Xcuda-ptxas", "-Xcuda-fatbinary", Value},
    {"-Xarch_device", "-mllvm", Value},
    {"-isysroot", "-ivfsoverlay", Value},
    {"--target", "-target", Value},
    {"--param", "-B", Value},
    {"-l", "-L", Value},
    // The word after these is a flag like any other.
    {"-Xclang", "-Xpreprocessor"},
    {"-Xarch_host", ""},
    // Code generation, warnings and dependency files.
    {"-c", "-S"},
    {"-w", "-pipe"},
    {"-W", "-pedantic", Suffix},
    {"-g", "", Suffix},
    {"-f", "-m", Suffix},
    {"-M", "", Suffix},
};

llvm::ArrayRef<FlagInfo> nvccFlags() { return NvccFlags; }

/// Joined says whether a value may follow the name directly.
static FlagMatch match(llvm::ArrayRef<FlagInfo> Table, llvm::StringRef Word,
                       bool (*Joined)(llvm::StringRef Name)) {
  for (const FlagInfo &Flag : Table) {
    for (llvm::StringRef Name : {Flag.Name, Flag.ShortName}) {
      llvm::StringRef Rest = Word;
      if (Name.empty() || !Rest.consume_front(Name))
        continue;
      if (Flag.Form == Suffix)
        return {&Flag, Rest};
      if (Rest.empty())
        return {&Flag, std::nullopt};
      if (Flag.Form != Nothing && (Rest.consume_front("=") || Joined(Name)))
        return {&Flag, Rest};
    }
  }
  return {};
}

static FlagMatch matchNvccFlag(llvm::StringRef Word) {
  // -lineinfo is a flag of its own, not -l with a value.
  FlagMatch Whole =
      match(NvccFlags, Word, [](llvm::StringRef) { return false; });
  if (Whole.Flag)
    return Whole;
  return match(NvccFlags, Word, [](llvm::StringRef Name) {
    return Name.size() == 2 && llvm::StringRef("DUIlLOt").contains(Name[1]);
  });
}

FlagMatch matchFlag(llvm::StringRef Word, bool AsNvcc) {
  if (AsNvcc)
    if (FlagMatch Own = matchNvccFlag(Word); Own.Flag)
      return Own;
  return match(HostCompilerFlags, Word,
               [](llvm::StringRef Name) { return !Name.starts_with("--"); });
}

} // namespace cudatidy
