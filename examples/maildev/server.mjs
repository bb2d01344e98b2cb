// MailDev on loopback, with a stand-in for an app that sends mail: POST /send on the next port.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import MailDev from 'maildev';
import nodemailer from 'nodemailer';

const host = '127.0.0.1';
const web = Number(process.env.PORT ?? 4330);
const smtp = web + 2;

new MailDev({ ip: host, web, smtp, silent: true }).listen();

const transport = nodemailer.createTransport({ host, port: smtp, ignoreTLS: true });
createServer(async (request, response) => {
  try {
    await transport.sendMail({ ...(await json(request)), disableFileAccess: true, disableUrlAccess: true });
    response.end();
  } catch (error) {
    response.writeHead(500).end(error.message);
  }
}).listen(web + 1, host);
