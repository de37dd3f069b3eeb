; build.py gives VERSION, FOLDER (what to install), REMOVAL (lines that delete it) and OUTPUT.

Target amd64-unicode
SetCompressor /SOLID lzma
SetCompressorDictSize 32
RequestExecutionLevel user
ManifestDPIAware true

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define APPS_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\TeamSorter"
!define MENU "$SMPROGRAMS\Team Sorter"
!define PYTHON "$INSTDIR\python\python.exe"
!define UNINSTALLER "$INSTDIR\Uninstall.exe"
!define NOT_SET_UP 3 ; the exit code when the files are in place but a setting could not be made

Name "Team Sorter"
OutFile "${OUTPUT}"
BrandingText "Team Sorter ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Team Sorter"
InstallDirRegKey HKCU "${APPS_KEY}" InstallLocation
AllowSkipFiles off

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Team Sorter"
VIAddVersionKey FileDescription "Team Sorter installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "See Licences.txt"

Var IsUpgrade
Var Outcome

!define MUI_ICON "${FOLDER}/teamsorter.ico"
!define MUI_UNICON "${FOLDER}/teamsorter.ico"

!define MUI_WELCOMEPAGE_TITLE "Install Team Sorter"
!define MUI_WELCOMEPAGE_TEXT "Team Sorter makes fair teams from a spreadsheet of players.$\n$\n\
  This installs it for you alone, and connects Excel to it. It needs no administrator and no \
  internet.$\n$\nIf you have another version, this one replaces it. Your workbooks are not touched."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES

!define MUI_FINISHPAGE_TITLE "$Outcome"
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_TEXT "Look for Team Sorter in the Start menu.$\n$\n\
  New Team Sorter workbook is for Excel.$\n\
  Team Sorter page works in your browser, without Excel.$\n\
  Team Sorter doctor helps if a button does not work."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Make a workbook in Documents, and open it"
!define MUI_FINISHPAGE_RUN_FUNCTION OpenNewWorkbook
!define MUI_PAGE_CUSTOMFUNCTION_SHOW OfferWorkbookOnlyOnce
!insertmacro MUI_PAGE_FINISH

!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes Team Sorter. Your workbooks stay where they are."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a DLL that is loaded, whether by our Python or by Excel.
!macro WaitUntilClosed
  ${Do}
    ClearErrors
    StrCpy $3 "closed"
    FindFirst $0 $1 "$INSTDIR\python\*.dll"
    ${DoWhile} $1 != ""
      FileOpen $2 "$INSTDIR\python\$1" a
      ${If} $2 == ""
        StrCpy $3 "running"
      ${EndIf}
      FileClose $2
      FindNext $0 $1
    ${Loop}
    FindClose $0
    ${If} $3 == "closed"
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Team Sorter is running. Close \
      Excel and any Team Sorter window, then click Retry." /SD IDCANCEL IDRETRY`
      Abort "Team Sorter is running, so nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

; Leaves the exit code in $0, and what is to be told in $1.
!macro ChangeSettings ACTION
  nsExec::ExecToStack '"${PYTHON}" -I -m teamsorter_windows ${ACTION}'
  Pop $0
  Pop $1
  ${If} $0 != 0
  ${AndIf} $1 == ""
    StrCpy $1 "Windows would not run Team Sorter's Python ($0). A virus scanner may be blocking it.$\n"
  ${EndIf}
  ; So that terminals opened from now on have the new Path.
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

!macro MenuEntry NAME ACTION PURPOSE
  CreateShortcut "${MENU}\${NAME}.lnk" "${PYTHON}" "-I -m teamsorter_windows ${ACTION}" \
    "$INSTDIR\teamsorter.ico" 0 SW_SHOWNORMAL "" "${PURPOSE}"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "Team Sorter needs Windows 10 or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Function OfferWorkbookOnlyOnce
  ${If} $IsUpgrade == "yes"
    SendMessage $mui.FinishPage.Run ${BM_SETCHECK} ${BST_UNCHECKED} 0
  ${EndIf}
FunctionEnd

Function OpenNewWorkbook
  Exec '"${PYTHON}" -I -m teamsorter_windows new-workbook'
FunctionEnd

Section "Remove the old version"
  !insertmacro WaitUntilClosed
  ${If} ${FileExists} "${UNINSTALLER}"
    StrCpy $IsUpgrade "yes"
    DetailPrint "Removing the old version"
    ; Only its own uninstaller knows its files. With _?= that runs in place, so we can wait for it.
    ClearErrors
    ExecWait '"${UNINSTALLER}" /S /UPGRADE _?=$INSTDIR' $0
    ${If} ${Errors}
    ${OrIf} $0 != 0
      MessageBox MB_ICONSTOP "The old version could not be removed. Restart the computer and try \
        again. If that does not help, move any files of your own out of $INSTDIR, and delete that \
        folder." /SD IDOK
      Abort "The old version could not be removed."
    ${EndIf}
  ${EndIf}
SectionEnd

Section "Copy the files" FILES
  SetOutPath "$INSTDIR"
  ; First, so that an install which is cut short can still be removed.
  WriteUninstaller "${UNINSTALLER}"
  WriteRegStr HKCU "${APPS_KEY}" DisplayName "Team Sorter"
  WriteRegStr HKCU "${APPS_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${APPS_KEY}" DisplayIcon "$INSTDIR\teamsorter.ico"
  WriteRegStr HKCU "${APPS_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${APPS_KEY}" UninstallString '"${UNINSTALLER}"'
  WriteRegStr HKCU "${APPS_KEY}" QuietUninstallString '"${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${APPS_KEY}" NoModify 1
  WriteRegDWORD HKCU "${APPS_KEY}" NoRepair 1
  SectionGetSize ${FILES} $0
  WriteRegDWORD HKCU "${APPS_KEY}" EstimatedSize $0

  DetailPrint "Copying Team Sorter"
  SetDetailsPrint none
  File /r "${FOLDER}/*"
  SetDetailsPrint both
SectionEnd

Section "Add to the Start menu"
  SetOutPath "$PROFILE" ; where the entries start
  CreateDirectory "${MENU}"
  !insertmacro MenuEntry "New Team Sorter workbook" new-workbook "Make a workbook in Documents"
  !insertmacro MenuEntry "Team Sorter page" page "Make teams in your browser, without Excel"
  !insertmacro MenuEntry "Team Sorter doctor" doctor "Find out why a button does not work"
  CreateShortcut "${MENU}\Team Sorter licences.lnk" "$INSTDIR\Licences.txt"
SectionEnd

Section "Connect Excel"
  DetailPrint "Connecting Excel"
  !insertmacro ChangeSettings install
  ${If} $0 != 0
    StrCpy $Outcome "Team Sorter is not fully set up"
    SetErrorLevel ${NOT_SET_UP}
    MessageBox MB_ICONEXCLAMATION "$1$\nWhen that is mended, run this installer again." /SD IDOK
  ${Else}
    StrCpy $Outcome "Team Sorter is ready"
    ${If} $1 != ""
      MessageBox MB_ICONINFORMATION "$1" /SD IDOK
    ${EndIf}
  ${EndIf}
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 "/UPGRADE" $1
  ${If} ${Errors} ; it is no upgrade, so the settings go too
    !insertmacro ChangeSettings uninstall
    ${If} $0 != 0
      MessageBox MB_ICONEXCLAMATION "$1$\nThe rest of Team Sorter will be removed." /SD IDOK
    ${EndIf}
  ${EndIf}

  Delete "${MENU}\New Team Sorter workbook.lnk"
  Delete "${MENU}\Team Sorter page.lnk"
  Delete "${MENU}\Team Sorter doctor.lnk"
  Delete "${MENU}\Team Sorter licences.lnk"
  RMDir "${MENU}"

  DetailPrint "Removing Team Sorter"
  SetDetailsPrint none
  !include "${REMOVAL}"
  Delete "${UNINSTALLER}"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${APPS_KEY}"
  SetDetailsPrint both
SectionEnd
