#!/usr/bin/env bash
# Install, use, upgrade and uninstall under Wine. It stops at the first step that goes wrong.
#   bash installer/try_under_wine.sh INSTALLER SCRATCH_FOLDER
set -Eeuo pipefail
project=$(realpath "$(dirname "$0")/..")
installer=$(realpath "$1")
source "$project/installer/wine.sh" "$2"
trap 'wineserver --kill || true' EXIT
trap 'echo "FAILED at line $LINENO: $BASH_COMMAND"' ERR

step() { echo "== $(date +%T) $1"; }
fails() { ! "$@"; }
says() { tee "$trial/said" | grep -aF -- "$1" || fails cat "$trial/said"; }
install() { wine 'C:\setup.exe' /S; }
python() { wine 'C:\users\Zoë Müller\AppData\Local\Programs\Team Sorter\python\python.exe' "$@"; }
teamsorter() { wine cmd /c teamsorter "$@"; }

settings=$profile/.xlwings/xlwings.conf
menu="$profile/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Team Sorter"
documents="$profile/OneDrive/My Documents"
port=8642
page=http://127.0.0.1:$port
apps='HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\TeamSorter'

step "A computer with xlwings settings, another Python's files and a moved Documents"
new_windows
cp "$installer" "$WINEPREFIX/drive_c/setup.exe"
mkdir -p "$profile/.xlwings" "$documents"
cd "$documents"
printf '"SHOW CONSOLE","False"\r\n"INTERPRETER_WIN","C:\\Other\\python.exe"\r\n' >"$settings"
cp "$settings" "$trial/settings-before"
wine reg add 'HKCU\Software\Microsoft\Windows\CurrentVersion\Explorer\User Shell Folders' \
  /v Personal /t REG_EXPAND_SZ /f /d '%USERPROFILE%\OneDrive\My Documents'
for folder in "$WINEPREFIX/drive_c/Other" "$profile/AppData/Roaming/Python/Python313/site-packages"; do
  mkdir -p "$folder"
  echo 'import os; os._exit(9)' | tee "$folder"/{numpy.py,sitecustomize.py,other.pth} >/dev/null
done
export PYTHONPATH='C:\Other' PYTHONHOME='C:\Other'
cp "$project"/samples/{football.xlsx,tennis-season.csv} "$documents"

step "Install"
install
says '"INTERPRETER_WIN","%USERPROFILE%\AppData\Local\Programs\Team Sorter\python\python.exe"' <"$settings"
wine reg query "$apps" | says DisplayVersion
ls "$menu"/{"New Team Sorter workbook","Team Sorter "{page,doctor,licences}}.lnk
wineserver --wait # the next program is then given the new Path
# Wine's own programs keep the pipes of whatever starts them, so something idle goes first.
python -c "import ctypes, time
ctypes.windll.user32.GetDesktopWindow(); open('started', 'w').close(); time.sleep(9999)" || true &
until [ -e started ]; do kill -0 $!; sleep 1; done

step "Sort, schedule and share"
teamsorter sort football.xlsx | says "proven to be the fairest"
teamsorter schedule tennis-season.csv --ics calendars | says "34 of 34 courts filled"
teamsorter share football.xlsx | says "Teams.pdf"

step "New workbook, where one has the name already. With no Excel to open it, it says so."
echo mine >"Team Sorter.xlsm"
fails python -I -m teamsorter_windows new-workbook
says mine <"Team Sorter.xlsm"

step "Doctor"
teamsorter doctor "Team Sorter-2.xlsm"
python -I -m teamsorter_windows doctor | says "in order"

step "Start Python as a button does, and load the DLL as a worksheet function does"
python -B -c "import xlwings.utils; xlwings.utils.prepare_sys_path('false;;;;;;')
import ctypes, glob, sys, teamsorter_xl.excel.buttons, teamsorter_xl.excel.udfs
print(ctypes.WinDLL(*glob.glob(sys.prefix + '/xlwings64-*.dll')).XLPyDLLActivateAuto)"

step "The page sorts, and while it runs the installer changes nothing"
wineserver --kill
wait
python -m teamsorter_xl serve --port "$port" >"$trial/page.log" || true &
until curl --silent --output /dev/null "$page"; do kill -0 $!; sleep 2; done
curl --silent --form file=@football.xlsx --header "Accept: application/json" "$page/api/sort" |
  says '"optimal":true' >/dev/null
fails install
wineserver --kill
wait

step "Upgrade, with a long Path, and workbooks saved in the program's folder"
wine reg add 'HKCU\Environment' /v Path /t REG_EXPAND_SZ /f /d "$(printf 'C:\\Tool%s;' {1..200})%TEMP%"
wine reg query 'HKCU\Environment' /v Path >"$trial/path-before"
cp football.xlsx "$installed/mine.xlsx"
cp football.xlsx "$installed/python/Lib/mine.xlsx"
stale=$installed/python/Lib/__pycache__/stale.pyc
touch "$stale"
install
[ ! -e "$stale" ]
python -m teamsorter_xl --version

step "Uninstall"
wine 'C:\users\Zoë Müller\AppData\Local\Programs\Team Sorter\Uninstall.exe' /S
wineserver --wait
cmp "$settings" "$trial/settings-before"
wine reg query 'HKCU\Environment' /v Path | cmp - "$trial/path-before"
fails wine reg query "$apps"
[ ! -e "$menu" ]
[ -f "Team Sorter-2.xlsm" ]
diff <(cd "$installed" && find . -type f | sort) \
  <(printf '%s\n' ./mine.xlsx ./python/Lib/mine.xlsx ./python/ucrtbase.dll)

step "Every step passed"
